"""Names to ids: genes, miRNAs and diseases, matched against node tables alone."""
