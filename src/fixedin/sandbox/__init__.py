"""The sandbox around all code that is not ours: attempts on this machine, and builds.

Others use `choice` to run a `jobs.Job` in the best mechanism that the machine allows, and `refusals` to tell
what the sandbox refused from a failure of the code inside.

    bubblewrap   namespaces: the job sees only the mounts that we list
    landlock     where those are forbidden: `confine` starts the job, and `broker` answers its risky calls
"""
