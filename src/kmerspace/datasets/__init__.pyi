from .install import download as download
from .loading import Dataset as Dataset
from .loading import LociDataset as LociDataset
from .loading import catalogue as catalogue
from .loading import load as load
from .loading import load_loci as load_loci
from .loading import reference_tree as reference_tree
