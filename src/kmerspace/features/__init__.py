"""What is measured on each genome: curves, counts, codons, words and topics."""
