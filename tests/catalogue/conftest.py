from support.bench import bench, two_ways_out  # noqa: F401
