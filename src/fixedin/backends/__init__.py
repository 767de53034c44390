"""Where attempts run: in a virtual environment, a container, or the user's own environment.

Others use `choice` to pick and create a backend, and `protocol` for what every backend offers. The same
contract tests hold each to it. Only a command that needs one backend in particular imports that backend.

    venv, current      attempts as processes of this machine (`host`)
    docker, apptainer  attempts in containers (`*_containers`), on a base image (`*_base`)

`attempts` starts and ends an attempt for all four. The two kinds of container share `base_image` with its
`bootstrap`, `image_plan` for the layers above it, and `image_builds` for source packages.
"""
