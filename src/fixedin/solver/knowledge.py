"""The catalogue, as the pages take it."""

from collections.abc import Mapping

from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.status import Claims
from fixedin.ledger.store import Ledger
from fixedin.solver.compatibility import Compatibility, compatibility_of


class Knowledge:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    @classmethod
    def of_ledger(cls, ledger: Ledger, claims: Mapping[str, Claims]) -> "Knowledge":
        return cls(Catalogue.of_ledger(ledger, claims))

    @property
    def compatibility(self) -> Compatibility:
        return compatibility_of(self.catalogue)
