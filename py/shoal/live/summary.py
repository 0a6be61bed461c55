"""A plan as the person reads it."""

from collections import Counter

from msgspec.structs import replace

from shoal.language.wording import REMOVED_NAME, counted, listed
from shoal.live.journal import Plan
from shoal.model.browser_tree import BrowserTree
from shoal.model.folders import MAIN, Entry, Folder
from shoal.model.library import Library
from shoal.model.sources import Snapshot
from shoal.tree.deeds import deeds_told
from shoal.tree.differences import Step
from shoal.tree.open_proposals import doubts
from shoal.writers.account import DOUBTFUL_MOVES

DEEDS = (
    (Step.MOVE, Entry, "moves {}", "link"),
    (Step.ADD, Entry, "adds {}", "link"),
    (Step.RENAME, Entry, "renames {}", "link"),
    (Step.EDIT, Entry, "gives {} a new address", "link"),
    (Step.ADD, Folder, "makes {}", "folder"),
    (Step.MOVE, Folder, "moves {}", "folder"),
    (Step.RENAME, Folder, "renames {}", "folder"),
)


def summary(plan: Plan) -> str:
    """Such as "Apply moves 40 links and makes 3 folders." Empty if it does nothing."""
    before, after = plan.before, plan.after
    told, ordered = [], set[str]()
    for each in plan.operations:
        step, _, node = each
        if step is Step.REORDER or (isinstance(node, Entry) and node.is_separator):
            ordered.add(node.parent)
        elif node.id not in after.removed:
            told.append(each)
    parts = deeds_told(told, DEEDS)
    if ordered := ordered - after.removed:
        parts.append(f"changes the order in {counted(len(ordered), 'folder')}")
    gone = filter(None, map(before.nodes.node, after.removed - before.removed))
    kinds = Counter(
        "folder" if isinstance(node, Folder) else "link" if node.url else "separator"
        for node in gone
    )
    if kinds:
        what = listed([counted(kinds[k], k) for k in ("link", "folder", "separator") if kinds[k]])
        parts.append(f"puts {what} in “{REMOVED_NAME}”")
    return f"Apply {listed(parts)}." if parts else ""


def doubts_about(plan: Plan, library: Library) -> str:
    moves = (node for step, _, node in plan.operations if step is Step.MOVE)
    moved = {node.url for node in moves if isinstance(node, Entry)}
    count = sum(library.items[each.subject].url in moved for each in doubts(library))
    return DOUBTFUL_MOVES.format(count) if count else ""


def as_previewed(tree: BrowserTree) -> Snapshot:
    """With the library's roots, and without what is removed."""
    shown, roots = Snapshot(), {key: each.root for key, each in tree.roots.items()}
    for node in tree.nodes.below():
        if node.id not in tree.removed and roots.get(node.id) != MAIN:
            parent = roots.get(node.parent, node.parent)
            node = replace(node, id=roots.get(node.id, node.id), parent=parent)
            shown.put(replace(node, item=node.url) if isinstance(node, Entry) else node)
    return shown
