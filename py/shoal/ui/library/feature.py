"""The ways into the library and out of it: files, the sample and the exports."""

from shoal.editor.edits import Edits
from shoal.ui.library.exports import add_exports
from shoal.ui.library.importer import Importer
from shoal.ui.library.incoming import listen_for_files
from shoal.ui.library.sample import offer_sample
from shoal.ui.shell.exports import Exports
from shoal.ui.storage.stored_library import StoredLibrary


def install_library(
    edits: Edits, exports: Exports, stored: StoredLibrary, importer: Importer
) -> None:
    listen_for_files(importer)
    offer_sample(edits, stored, importer)
    add_exports(edits.store, stored.blobs, exports)
