"""Which long non-coding RNAs to study for a disease, and why."""
