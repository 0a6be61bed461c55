"""A browser's bin, which Opera and Vivaldi export with the rest."""

from shoal.language.folder_names import is_bin
from shoal.model.folders import MAIN, lineage
from shoal.model.library import Library


def in_bins(library: Library) -> set[str]:
    """The bins, which lie at a file's top level, and the folders in them."""
    folders = library.folders
    bins = {k for k, f in folders.items() if f.parent == MAIN and f.is_imported and is_bin(f.name)}
    return {key for key in folders if not bins.isdisjoint(lineage(folders, key))} if bins else bins
