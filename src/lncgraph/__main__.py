from lncgraph.cli import main

main()
