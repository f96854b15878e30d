"""Read a page as the descriptions of its objects, whichever way their signatures are laid out."""

from dataclasses import dataclass, field


def words(tag):
    return " ".join(tag.get_text().replace("¶", "").split())


@dataclass
class Description:
    """One object's signatures and paragraphs, without those of its members."""

    signatures: list = field(default_factory=list)
    paragraphs: list = field(default_factory=list)

    @property
    def text(self):
        return " ".join(map(words, [*self.signatures, *self.paragraphs]))


def descriptions_in(soup):
    """Return each description under the name of its object."""
    found = {}
    names = {}
    for tag in soup.find_all(["dt", "p", "pre"]):
        is_signature = "sig" in _classes(tag)
        owner = _owner(tag)
        if owner is None or "overloads-others" in _classes(tag):
            continue
        if id(owner) not in names:
            names[id(owner)] = _name(owner, found)
        description = found.setdefault(names[id(owner)], Description())
        (description.signatures if is_signature else description.paragraphs).append(tag)
    return found


def _classes(tag):
    return tag.get("class") or ()


def _owner(tag):
    """Return the first ``<dl>`` of the object that *tag* is about.

    The blocks of a function stand side by side in a group. The later blocks of a class stand
    in a group inside its first block.
    """
    for parent in tag.parents:
        if "overloads-group" in _classes(parent):
            first = parent.find("dl")
            if not {"class", "exception"} & set(_classes(first)):
                return first
        elif parent.name == "dl" and "py" in _classes(parent) and not _is_later_block(parent):
            return parent
    return None


def _is_later_block(dl):
    return bool({"overloads-group", "overloads-fold"} & set(_classes(dl.parent)))


def _name(dl, taken):
    """Return the anchor of a description, or a name made from its first signature."""
    signature = dl.find("dt")
    label = signature.find(class_="sig-name") or signature
    name = signature.get("id") or words(label)
    while name in taken:
        name += "'"
    return name
