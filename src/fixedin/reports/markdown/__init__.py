"""The pages of results/, laid out for GitHub: short pages, narrow tables, and keys above grids."""
