from .install import download as download
from .loading import Dataset as Dataset
from .loading import catalogue as catalogue
from .loading import load as load
from .loading import reference_tree as reference_tree
