"""Genomes, loci and labels, and their readers."""
