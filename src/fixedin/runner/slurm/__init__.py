"""Cells on a Slurm cluster. The login node locks, builds and records; compute nodes only judge."""
