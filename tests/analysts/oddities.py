"""What the odd example has that the demo lacks."""

DISEASE = "Crohn's <script>alert(1)</script> & #1 $limit liver cancer"
LNCRNA = "=1+<img>&Ω"
SCREEN_PAPER = 20000001
