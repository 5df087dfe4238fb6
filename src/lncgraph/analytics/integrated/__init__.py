"""The integrated method: a general part for each lncRNA, plus a part specific to the disease."""
