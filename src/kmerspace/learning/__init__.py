"""Classifying genomes, and scoring classifiers."""
