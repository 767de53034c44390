from ledger.samples import sample  # noqa: F401
from reports.browser import browser, catalogue, real, site, tab, visit  # noqa: F401
