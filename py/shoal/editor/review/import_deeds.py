"""What an import did with the links and folders that it added."""

from shoal.language.wording import counted, listed
from shoal.model.folders import ROOTS, UNSORTED
from shoal.model.library import Changes, Library


def import_deeds(before: Changes, library: Library) -> str:
    """`before` would undo the import."""
    filings = (library.filings.get(key) for key, old in before.items.items() if old is None)
    homes = [filing.group for filing in filings if filing and not filing.by_person]
    unsorted = homes.count(UNSORTED)
    filed = len(homes) - unsorted
    groups = [g for key, g in library.groups.items() if before.folders.get(key, g) is None]
    folders = {key for key, group in library.groups.items() if group.is_imported} - set(ROOTS)
    kept = sum(group.id in folders for group in groups)
    made = sum(not (group.by_person or group.is_imported) for group in groups)
    are_all = kept == len(folders) > 1
    parts = {
        f"kept your {kept:,} folders" if are_all else f"kept {counted(kept, 'new folder')}": kept,
        f"filed {counted(filed, 'loose item' if folders else 'item')}": filed,
        f"made {counted(made, 'group')}": made,
        f"left {unsorted:,} unsorted": unsorted,
    }
    return listed([text for text, number in parts.items() if number])
