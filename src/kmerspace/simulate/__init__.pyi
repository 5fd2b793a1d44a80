from .evolution import loci as loci
from .evolution import sequences as sequences
from .long_reads import reads as reads
from .yule import random_tree as random_tree
