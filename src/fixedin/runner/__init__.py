"""Measure cells: checks, control, trigger and workaround, on this machine."""
