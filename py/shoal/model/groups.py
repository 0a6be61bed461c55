"""Groups, and which group each item is filed in."""

from shoal.model.record import Record

UNSORTED = ""  # in place of a group's id
TOP = ""  # in place of a parent's id
PALETTE_SIZE = 12


class Group(Record, frozen=True):
    id: str
    name: str = ""  # empty only inside the worker, until the group is named
    parent: str = TOP
    colour: int = 0  # modulo PALETTE_SIZE; subgroups use their top group's
    by_person: bool = False  # made, renamed or merged by the person, so Re-cluster keeps it
    is_area: bool = False  # it only gathers topics, as "Programming" does over Java and Go
    named_size: int = 0  # how many items it held when Shoal last judged its name
    note: str = ""  # the person's own words about it
    order: int = 0  # among its siblings, once the person has put them in order; from 1
    is_left_out: bool = False  # of pictures of the Map


class Filing(Record, frozen=True):
    """An item's deepest group."""

    group: str = UNSORTED
    by_person: bool = False  # a correction, so Re-cluster keeps it and learns from it
    doubtful: bool = False  # another group fits about as well
