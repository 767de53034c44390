# The base of every cell's image. Python and the packages are laid over it, and torch's wheels
# carry their own CUDA libraries. Debian 12, because torch 1.10 to 1.12 do not import on Debian 13's glibc.
#
# gcc, because Triton compiles its driver module at first use, and from torch 2.13 plain GPU code reaches Triton.
#
# Where mmdebstrap is installed, fixedin bootstraps the packages below from Debian's archive, with no image
# registry. That still works if you add packages to the list; any other edit needs a registry.
FROM debian:12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates gcc libc6-dev libgomp1 libstdc++6 \
    && rm -rf /var/lib/apt/lists/*
