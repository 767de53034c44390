numpy-copy-false:
  moves:
    numpy:
      fails: 2.0.0
      works: 1.26.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    np.array([1, 2], copy=False)\nValueError: Unable to avoid copy while creating an array as requested.\nIf using `np.array(obj, copy=False)` replace it with `np.asarray(obj)` to allow a copy when needed (no behavior change in NumPy 1.x).\nFor more details, see https://numpy.org/devdocs/numpy_2_0_migration_guide.html#adapting-to-changes-in-the-copy-keyword."
numpy-dtype-subscript:
  moves:
    numpy:
      fails: 1.21.6
      works: 1.22.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 1, in <module>\n    import cv2\n  File \".../site-packages/cv2/__init__.py\", line 181, in <module>\n    bootstrap()\n  File \".../site-packages/cv2/__init__.py\", line 175, in bootstrap\n    if __load_extra_py_code_for_module(\"cv2\", submodule, DEBUG):\n  File \".../site-packages/cv2/__init__.py\", line 28, in __load_extra_py_code_for_module\n    py_module = importlib.import_module(module_name)\n  File \"<python>/lib/python3.9/importlib/__init__.py\", line 127, in import_module\n    return _bootstrap._gcd_import(name[level:], package, level)\n  File \".../site-packages/cv2/typing/__init__.py\", line 69, in <module>\n    NumPyArrayGeneric = numpy.ndarray[typing.Any, numpy.dtype[numpy.generic]]\nTypeError: 'numpy._DTypeMeta' object is not subscriptable"
numpy-stack-generator:
  moves:
    numpy:
      fails: 1.25.0
      works: 1.24.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    np.vstack(np.zeros(2) for _ in range(3))\n  File \".../site-packages/numpy/core/shape_base.py\", line 216, in _vhstack_dispatcher\n    return _arrays_for_stack_dispatcher(tup)\n           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/numpy/core/shape_base.py\", line 209, in _arrays_for_stack_dispatcher\n    raise TypeError('arrays to stack must be passed as a \"sequence\" type '\nTypeError: arrays to stack must be passed as a \"sequence\" type such as list or tuple."
numpy-greater-dtype:
  moves:
    numpy:
      fails: 1.24.0
      works: 1.23.5
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    SummaryWriter(\"runs\").add_histogram(\"weights\", np.arange(9.0), 0)\n  File \".../site-packages/tensorboardX/writer.py\", line 559, in add_histogram\n    histogram(tag, values, bins, max_bins=max_bins), global_step, walltime)\n  File \".../site-packages/tensorboardX/summary.py\", line 210, in histogram\n    hist = make_histogram(values.astype(float), bins, max_bins)\n  File \".../site-packages/tensorboardX/summary.py\", line 234, in make_histogram\n    cum_counts = np.cumsum(np.greater(counts, 0, dtype=np.int32))\nTypeError: No loop matching the specified signature and casting was found for ufunc greater"
numpy-tostring:
  moves:
    numpy:
      fails: 2.3.0
      works: 2.2.6
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    np.zeros(2).tostring()\n    ^^^^^^^^^^^^^^^^^^^^\nAttributeError: 'numpy.ndarray' object has no attribute 'tostring'"
numpy-scalar-repr:
  moves:
    numpy:
      fails: 2.0.0
      works: 1.26.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    print([float(each) for each in line.strip(\"[]\").split(\",\")])\n          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"repro.py\", line 3, in <listcomp>\n    print([float(each) for each in line.strip(\"[]\").split(\",\")])\n           ^^^^^^^^^^^\nValueError: could not convert string to float: 'np.float64(0.5)'"
numpy-old-pandas-dtype:
  moves:
    pandas:
      fails: 1.0.4
      works: 1.0.5
    numpy:
      fails: 1.20.0
      works: 1.19.5
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    pd.DataFrame({\"a\": [1.0]}).info()\n  File \".../site-packages/pandas/core/frame.py\", line 2497, in info\n    mem_usage = self.memory_usage(index=True, deep=deep).sum()\n  File \".../site-packages/pandas/core/frame.py\", line 2590, in memory_usage\n    result = Series(self.index.memory_usage(deep=deep), index=[\"Index\"]).append(\n  File \".../site-packages/pandas/core/series.py\", line 305, in __init__\n    data = sanitize_array(data, index, dtype, copy, raise_cast_failure=True)\n  File \".../site-packages/pandas/core/construction.py\", line 465, in sanitize_array\n    subarr = construct_1d_arraylike_from_scalar(value, len(index), dtype)\n  File \".../site-packages/pandas/core/dtypes/cast.py\", line 1452, in construct_1d_arraylike_from_scalar\n    subarr = np.empty(length, dtype=dtype)\nTypeError: Cannot interpret '<attribute 'dtype' of 'numpy.generic' objects>' as a data type"
gym-copied-generator:
  moves:
    numpy:
      fails: 1.24.0
      works: 1.23.5
    gym:
      fails: 0.25.2
      works: 0.26.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    copy.deepcopy(space)\n  File \"<python>/lib/python3.10/copy.py\", line 172, in deepcopy\n    y = _reconstruct(x, memo, *rv)\n  File \"<python>/lib/python3.10/copy.py\", line 271, in _reconstruct\n    state = deepcopy(state, memo)\n  File \"<python>/lib/python3.10/copy.py\", line 146, in deepcopy\n    y = copier(x, memo)\n  File \"<python>/lib/python3.10/copy.py\", line 231, in _deepcopy_dict\n    y[deepcopy(key, memo)] = deepcopy(value, memo)\n  File \"<python>/lib/python3.10/copy.py\", line 172, in deepcopy\n    y = _reconstruct(x, memo, *rv)\n  File \"<python>/lib/python3.10/copy.py\", line 265, in _reconstruct\n    y = func(*args)\nTypeError: RandomNumberGenerator._generator_ctor() takes from 0 to 1 positional arguments but 2 were given"
gym-randint:
  moves:
    gym:
      fails: 0.26.0
      works: 0.25.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 8, in <module>\n    NoopReset(gym.make(\"CartPole-v1\")).reset()\n  File \"repro.py\", line 5, in reset\n    self.noops = self.unwrapped.np_random.randint(1, 30)\nAttributeError: 'numpy.random._generator.Generator' object has no attribute 'randint'"
gym-render-mode:
  moves:
    gym:
      fails: 0.26.0
      works: 0.25.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    env.render(mode=\"ansi\")\n  File \".../site-packages/gym/core.py\", line 329, in render\n    return self.env.render(*args, **kwargs)\n  File \".../site-packages/gym/wrappers/order_enforcing.py\", line 51, in render\n    return self.env.render(*args, **kwargs)\n  File \".../site-packages/gym/wrappers/env_checker.py\", line 53, in render\n    return env_render_passive_checker(self.env, *args, **kwargs)\n  File \".../site-packages/gym/utils/passive_env_checker.py\", line 316, in env_render_passive_checker\n    result = env.render(*args, **kwargs)\nTypeError: TaxiEnv.render() got an unexpected keyword argument 'mode'"
gym-reset-pair:
  moves:
    gym:
      fails: 0.26.0
      works: 0.25.2
  log: "repro.py:4: UserWarning: Creating a tensor from a list of numpy.ndarrays is extremely slow. Please consider converting the list to a single numpy.ndarray with numpy.array() before converting to a tensor. (Triggered internally at ../torch/csrc/utils/tensor_new.cpp:230.)\n  state = torch.FloatTensor(state)\nTraceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    state = torch.FloatTensor(state)\nValueError: expected sequence of length 4 at dim 1 (got 0)"
gymnasium-lunar-lander-v2:
  moves:
    gymnasium:
      fails: 1.0.0
      works: 0.29.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    gymnasium.spec(\"LunarLander-v2\")\n  File \".../site-packages/gymnasium/envs/registration.py\", line 997, in spec\n    _check_version_exists(ns, name, version)\n  File \".../site-packages/gymnasium/envs/registration.py\", line 431, in _check_version_exists\n    raise error.DeprecatedEnv(\ngymnasium.error.DeprecatedEnv: Environment version v2 for `LunarLander` is deprecated. Please use `LunarLander-v3` instead."
sb3-gymnasium-spaces:
  moves:
    stable-baselines3:
      fails: 1.1.0
      works: 2.0.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    PPO(\"MlpPolicy\", gymnasium.make(\"Pendulum-v1\"))\n  File \".../site-packages/stable_baselines3/ppo/ppo.py\", line 94, in __init__\n    super(PPO, self).__init__(\n  File \".../site-packages/stable_baselines3/common/on_policy_algorithm.py\", line 77, in __init__\n    super(OnPolicyAlgorithm, self).__init__(\n  File \".../site-packages/stable_baselines3/common/base_class.py\", line 168, in __init__\n    assert isinstance(self.action_space, supported_action_spaces), (\nAssertionError: The algorithm only supports (<class 'gym.spaces.box.Box'>, <class 'gym.spaces.discrete.Discrete'>, <class 'gym.spaces.multi_discrete.MultiDiscrete'>, <class 'gym.spaces.multi_binary.MultiBinary'>) as action spaces but Box(-2.0, 2.0, (1,), float32) was provided"
mujoco-py-cython:
  moves:
    cython:
      fails: 3.0.0
      works: 0.29.37
  log: "Compiling mujoco_py/cymj.pyx because it changed.\n[1/1] Cythonizing mujoco_py/cymj.pyx\n\nError compiling Cython file:\n------------------------------------------------------------\n...\n    See c_warning_callback, which is the C wrapper to the user defined function\n    '''\n    global py_warning_callback\n    global mju_user_warning\n    py_warning_callback = warn\n    mju_user_warning = c_warning_callback\n                       ^\n------------------------------------------------------------\n\nmujoco_py/cymj.pyx:92:23: Cannot assign type 'void (const char *) except * nogil' to 'void (*)(const char *) noexcept nogil'\n\nError compiling Cython file:\n------------------------------------------------------------\n...\n    See c_warning_callback, which is the C wrapper to the user defined function\n    '''\n    global py_error_callback\n    global mju_user_error\n    py_error_callback = err_callback\n    mju_user_error = c_error_callback\n                     ^\n------------------------------------------------------------\n\nmujoco_py/cymj.pyx:127:21: Cannot assign type 'void (const char *) except * nogil' to 'void (*)(const char *) noexcept nogil'\nTraceback (most recent call last):\n  File \"repro.py\", line 7, in <module>\n    cythonize(\"mujoco_py/cymj.pyx\")\n  File \".../site-packages/Cython/Build/Dependencies.py\", line 1134, in cythonize\n    cythonize_one(*args)\n  File \".../site-packages/Cython/Build/Dependencies.py\", line 1301, in cythonize_one\n    raise CompileError(None, pyx_file)\nCython.Compiler.Errors.CompileError: mujoco_py/cymj.pyx"
hyperopt-random-state:
  moves:
    hyperopt:
      fails: 0.2.6
      works: 0.2.5
  log: "  0%|          | 0/2 [00:00<?, ?trial/s, best loss=?]\n  0%|          | 0/2 [00:00<?, ?trial/s, best loss=?]\nTraceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    fmin(abs, hp.uniform(\"x\", 0, 1), tpe.suggest, max_evals=2, rstate=np.random.RandomState(0))\n  File \".../site-packages/hyperopt/fmin.py\", line 586, in fmin\n    rval.exhaust()\n  File \".../site-packages/hyperopt/fmin.py\", line 364, in exhaust\n    self.run(self.max_evals - n_done, block_until_done=self.asynchronous)\n  File \".../site-packages/hyperopt/fmin.py\", line 279, in run\n    new_ids, self.domain, trials, self.rstate.integers(2 ** 31 - 1)\nAttributeError: 'numpy.random.mtrand.RandomState' object has no attribute 'integers'"
opencv-contours-three:
  moves:
    opencv-python:
      fails: 4.0.0.21
      works: 3.4.18.65
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    _, contours, _ = cv2.findContours(mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)\nValueError: not enough values to unpack (expected 3, got 2)"
opencv-contours-two:
  moves:
    opencv-python:
      fails: 3.4.18.65
      works: 4.0.0.21
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    contours, _ = cv2.findContours(mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)\nValueError: too many values to unpack (expected 2)"
opencv-out-layers:
  moves:
    opencv-python:
      fails: 4.5.4.58
      works: 4.5.3.56
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 6, in <module>\n    outputs = [names[i[0] - 1] for i in net.getUnconnectedOutLayers()]\n  File \"repro.py\", line 6, in <listcomp>\n    outputs = [names[i[0] - 1] for i in net.getUnconnectedOutLayers()]\nIndexError: invalid index to scalar variable."
opencv-aruco:
  moves:
    opencv-contrib-python:
      fails: 4.7.0.68
      works: 4.6.0.66
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    markers = cv2.aruco.Dictionary_get(cv2.aruco.DICT_4X4_50)\nAttributeError: module 'cv2.aruco' has no attribute 'Dictionary_get'"
matplotlib-seaborn-style:
  moves:
    matplotlib:
      fails: 3.8.0
      works: 3.7.5
  log: "Traceback (most recent call last):\n  File \".../site-packages/matplotlib/style/core.py\", line 137, in use\n    style = _rc_params_in_file(style)\n            ^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/matplotlib/__init__.py\", line 866, in _rc_params_in_file\n    with _open_file_or_url(fname) as fd:\n  File \"<python>/lib/python3.11/contextlib.py\", line 137, in __enter__\n    return next(self.gen)\n           ^^^^^^^^^^^^^^\n  File \".../site-packages/matplotlib/__init__.py\", line 843, in _open_file_or_url\n    with open(fname, encoding='utf-8') as f:\n         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\nFileNotFoundError: [Errno 2] No such file or directory: 'seaborn-whitegrid'\n\nThe above exception was the direct cause of the following exception:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    plt.style.use(\"seaborn-whitegrid\")\n  File \".../site-packages/matplotlib/style/core.py\", line 139, in use\n    raise OSError(\nOSError: 'seaborn-whitegrid' is not a valid package style, path of style file, URL of style file, or library style name (library styles are listed in `style.available`)"
matplotlib-seaborn-v0-8:
  moves:
    matplotlib:
      fails: 3.5.3
      works: 3.6.0
  log: "Traceback (most recent call last):\n  File \".../site-packages/matplotlib/style/core.py\", line 127, in use\n    rc = rc_params_from_file(style, use_default_template=False)\n  File \".../site-packages/matplotlib/__init__.py\", line 854, in rc_params_from_file\n    config_from_file = _rc_params_in_file(fname, fail_on_error=fail_on_error)\n  File \".../site-packages/matplotlib/__init__.py\", line 780, in _rc_params_in_file\n    with _open_file_or_url(fname) as fd:\n  File \"<python>/lib/python3.10/contextlib.py\", line 135, in __enter__\n    return next(self.gen)\n  File \".../site-packages/matplotlib/__init__.py\", line 757, in _open_file_or_url\n    with open(fname, encoding=encoding) as f:\nFileNotFoundError: [Errno 2] No such file or directory: 'seaborn-v0_8-whitegrid'\n\nThe above exception was the direct cause of the following exception:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    plt.style.use(\"seaborn-v0_8-whitegrid\")\n  File \".../site-packages/matplotlib/style/core.py\", line 130, in use\n    raise IOError(\nOSError: 'seaborn-v0_8-whitegrid' not found in the style library and input is not a valid URL or path; see `style.available` for list of available styles"
matplotlib-gca-projection:
  moves:
    matplotlib:
      fails: 3.6.0
      works: 3.5.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    plt.figure().gca(projection=\"3d\")\nTypeError: FigureBase.gca() got an unexpected keyword argument 'projection'"
matplotlib-pycharm-backend:
  moves:
    matplotlib:
      fails: 3.6.0
      works: 3.5.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 17, in <module>\n    plt.figure()\n  File \".../site-packages/matplotlib/_api/deprecation.py\", line 454, in wrapper\n    return func(*args, **kwargs)\n  File \".../site-packages/matplotlib/pyplot.py\", line 771, in figure\n    manager = new_figure_manager(\n  File \".../site-packages/matplotlib/pyplot.py\", line 346, in new_figure_manager\n    _warn_if_gui_out_of_main_thread()\n  File \".../site-packages/matplotlib/pyplot.py\", line 336, in _warn_if_gui_out_of_main_thread\n    if (_get_required_interactive_framework(_get_backend_mod()) and\n  File \".../site-packages/matplotlib/pyplot.py\", line 206, in _get_backend_mod\n    switch_backend(dict.__getitem__(rcParams, \"backend\"))\n  File \".../site-packages/matplotlib/pyplot.py\", line 266, in switch_backend\n    canvas_class = backend_mod.FigureCanvas\nAttributeError: module 'backend_interagg' has no attribute 'FigureCanvas'. Did you mean: 'FigureCanvasAgg'?"
matplotlib-set-lines:
  moves:
    matplotlib:
      fails: 3.5.0
      works: 3.4.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    ax.lines = []\nAttributeError: can't set attribute"
matplotlib-artist-list:
  moves:
    matplotlib:
      fails: 3.7.0
      works: 3.6.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    plt.gca().lines.pop(0)\nAttributeError: 'ArtistList' object has no attribute 'pop'"
matplotlib-grid-b:
  moves:
    matplotlib:
      fails: 3.7.0
      works: 3.6.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    plt.grid(b=True)\n  File \".../site-packages/matplotlib/pyplot.py\", line 2589, in grid\n    return gca().grid(visible=visible, which=which, axis=axis, **kwargs)\n  File \".../site-packages/matplotlib/axes/_base.py\", line 3196, in grid\n    self.xaxis.grid(visible, which=which, **kwargs)\n  File \".../site-packages/matplotlib/axis.py\", line 1655, in grid\n    self.set_tick_params(which='major', **gridkw)\n  File \".../site-packages/matplotlib/axis.py\", line 927, in set_tick_params\n    kwtrans = self._translate_tick_params(kwargs)\n  File \".../site-packages/matplotlib/axis.py\", line 1071, in _translate_tick_params\n    raise ValueError(\nValueError: keyword grid_b is not recognized; valid keywords are ['size', 'width', 'color', 'tickdir', 'pad', 'labelsize', 'labelcolor', 'zorder', 'gridOn', 'tick1On', 'tick2On', 'label1On', 'label2On', 'length', 'direction', 'left', 'bottom', 'right', 'top', 'labelleft', 'labelbottom', 'labelright', 'labeltop', 'labelrotation', 'grid_agg_filter', 'grid_alpha', 'grid_animated', 'grid_antialiased', 'grid_clip_box', 'grid_clip_on', 'grid_clip_path', 'grid_color', 'grid_dash_capstyle', 'grid_dash_joinstyle', 'grid_dashes', 'grid_data', 'grid_drawstyle', 'grid_figure', 'grid_fillstyle', 'grid_gapcolor', 'grid_gid', 'grid_in_layout', 'grid_label', 'grid_linestyle', 'grid_linewidth', 'grid_marker', 'grid_markeredgecolor', 'grid_markeredgewidth', 'grid_markerfacecolor', 'grid_markerfacecoloralt', 'grid_markersize', 'grid_markevery', 'grid_mouseover', 'grid_path_effects', 'grid_picker', 'grid_pickradius', 'grid_rasterized', 'grid_sketch_params', 'grid_snap', 'grid_solid_capstyle', 'grid_solid_joinstyle', 'grid_transform', 'grid_url', 'grid_visible', 'grid_xdata', 'grid_ydata', 'grid_zorder', 'grid_aa', 'grid_c', 'grid_ds', 'grid_ls', 'grid_lw', 'grid_mec', 'grid_mew', 'grid_mfc', 'grid_mfcalt', 'grid_ms']"
matplotlib-colorbar-axes:
  moves:
    matplotlib:
      fails: 3.8.0
      works: 3.7.5
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    plt.colorbar(plt.cm.ScalarMappable())\n  File \".../site-packages/matplotlib/pyplot.py\", line 2326, in colorbar\n    ret = gcf().colorbar(mappable, cax=cax, ax=ax, **kwargs)\n  File \".../site-packages/matplotlib/figure.py\", line 1285, in colorbar\n    raise ValueError(\nValueError: Unable to determine Axes to steal space for Colorbar. Either provide the *cax* argument to use as the Axes for the Colorbar, provide the *ax* argument to steal space from it, or add *mappable* to an Axes."
matplotlib-set-data-number:
  moves:
    matplotlib:
      fails: 3.9.0
      works: 3.8.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    point.set_data(1.0, 2.0)\n  File \".../site-packages/matplotlib/lines.py\", line 665, in set_data\n    self.set_xdata(x)\n  File \".../site-packages/matplotlib/lines.py\", line 1289, in set_xdata\n    raise RuntimeError('x must be a sequence')\nRuntimeError: x must be a sequence"
matplotlib-inline-get:
  moves:
    matplotlib:
      fails: 3.6.3
      works: 3.7.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 1, in <module>\n    import matplotlib_inline.backend_inline\n  File \".../site-packages/matplotlib_inline/__init__.py\", line 1, in <module>\n    from . import backend_inline, config  # noqa\n  File \".../site-packages/matplotlib_inline/backend_inline.py\", line 236, in <module>\n    _enable_matplotlib_integration()\n  File \".../site-packages/matplotlib_inline/backend_inline.py\", line 218, in _enable_matplotlib_integration\n    backend = matplotlib.rcParams._get(\"backend\")\nAttributeError: 'RcParams' object has no attribute '_get'. Did you mean: 'get'?"
seaborn-positional:
  moves:
    seaborn:
      fails: 0.12.0
      works: 0.11.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    seaborn.barplot([\"a\", \"b\"], [1, 2])\nTypeError: barplot() takes from 0 to 1 positional arguments but 2 were given"
seaborn-inf-as-null:
  moves:
    seaborn:
      fails: 0.12.1
      works: 0.12.2
    pandas:
      fails: 2.0.0
      works: 1.5.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    seaborn.histplot([1, 2, 2])\n  File \".../site-packages/seaborn/distributions.py\", line 1432, in histplot\n    p.plot_univariate_histogram(\n  File \".../site-packages/seaborn/distributions.py\", line 430, in plot_univariate_histogram\n    all_data = self.comp_data.dropna()\n  File \".../site-packages/seaborn/_oldcore.py\", line 1119, in comp_data\n    with pd.option_context('mode.use_inf_as_null', True):\n  File \".../site-packages/pandas/_config/config.py\", line 441, in __enter__\n    self.undo = [(pat, _get_option(pat, silent=True)) for pat, val in self.ops]\n  File \".../site-packages/pandas/_config/config.py\", line 441, in <listcomp>\n    self.undo = [(pat, _get_option(pat, silent=True)) for pat, val in self.ops]\n  File \".../site-packages/pandas/_config/config.py\", line 135, in _get_option\n    key = _get_single_key(pat, silent)\n  File \".../site-packages/pandas/_config/config.py\", line 121, in _get_single_key\n    raise OptionError(f\"No such keys(s): {repr(pat)}\")\npandas._config.config.OptionError: No such keys(s): 'mode.use_inf_as_null'"
pandas-drop-axis:
  moves:
    pandas:
      fails: 2.0.0
      works: 1.5.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    pd.DataFrame({\"a\": [1], \"b\": [2]}).drop(\"a\", 1)\nTypeError: DataFrame.drop() takes from 1 to 2 positional arguments but 3 were given"
pandas-set-indexer:
  moves:
    pandas:
      fails: 2.0.0
      works: 1.5.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    pd.DataFrame({\"a\": [1]})[{\"a\"}]\n  File \".../site-packages/pandas/core/frame.py\", line 3713, in __getitem__\n    check_dict_or_set_indexers(key)\n  File \".../site-packages/pandas/core/indexing.py\", line 2611, in check_dict_or_set_indexers\n    raise TypeError(\nTypeError: Passing a set as an indexer is not supported. Use a list instead."
pandas-ix:
  moves:
    pandas:
      fails: 1.0.0
      works: 0.25.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    table.ix[0, \"a\"]\n  File \".../site-packages/pandas/core/generic.py\", line 5273, in __getattr__\n    return object.__getattribute__(self, name)\nAttributeError: 'DataFrame' object has no attribute 'ix'"
pandas-frequency:
  moves:
    pandas:
      fails: 3.0.0
      works: 2.3.3
  log: "Traceback (most recent call last):\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6213, in pandas._libs.tslibs.offsets._get_offset\nKeyError: 'H'\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6344, in pandas._libs.tslibs.offsets.to_offset\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6219, in pandas._libs.tslibs.offsets._get_offset\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6137, in pandas._libs.tslibs.offsets.raise_invalid_freq\nValueError: Invalid frequency: H. Failed to parse with error message: KeyError('H'). Did you mean h?\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    pd.date_range(\"2024-01-01\", periods=2, freq=name)\n  File \".../site-packages/pandas/core/indexes/datetimes.py\", line 1442, in date_range\n    freq = to_offset(freq)\n           ^^^^^^^^^^^^^^^\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6229, in pandas._libs.tslibs.offsets.to_offset\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6352, in pandas._libs.tslibs.offsets.to_offset\n  File \"pandas/_libs/tslibs/offsets.pyx\", line 6137, in pandas._libs.tslibs.offsets.raise_invalid_freq\nValueError: Invalid frequency: H. Failed to parse with error message: ValueError(\"Invalid frequency: H. Failed to parse with error message: KeyError('H'). Did you mean h?\") Did you mean h?"
pandas-string-dtype:
  moves:
    pandas:
      fails: 3.0.0
      works: 2.3.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    np.issubdtype(pd.Series([\"a\"]).dtype, np.number)\n  File \".../site-packages/numpy/_core/numerictypes.py\", line 534, in issubdtype\n    arg1 = dtype(arg1).type\n           ^^^^^^^^^^^\nTypeError: Cannot interpret '<StringDtype(storage='python', na_value=nan)>' as a data type"
pandas-upcast:
  moves:
    pandas:
      fails: 3.0.0
      works: 2.3.3
  log: "Traceback (most recent call last):\n  File \".../site-packages/pandas/core/internals/blocks.py\", line 1115, in setitem\n    casted = np_can_hold_element(values.dtype, value)\n             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/pandas/core/dtypes/cast.py\", line 1750, in np_can_hold_element\n    raise LossySetitemError\npandas.errors.LossySetitemError\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    table.loc[0, \"a\"] = 0.5\n    ~~~~~~~~~^^^^^^^^\n  File \".../site-packages/pandas/core/indexing.py\", line 938, in __setitem__\n    iloc._setitem_with_indexer(indexer, value, self.name)\n  File \".../site-packages/pandas/core/indexing.py\", line 1953, in _setitem_with_indexer\n    self._setitem_with_indexer_split_path(indexer, value, name)\n  File \".../site-packages/pandas/core/indexing.py\", line 2044, in _setitem_with_indexer_split_path\n    self._setitem_single_column(loc, value, pi)\n  File \".../site-packages/pandas/core/indexing.py\", line 2181, in _setitem_single_column\n    self.obj._mgr.column_setitem(loc, plane_indexer, value)\n  File \".../site-packages/pandas/core/internals/managers.py\", line 1503, in column_setitem\n    new_mgr = col_mgr.setitem((idx,), value)\n              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/pandas/core/internals/managers.py\", line 604, in setitem\n    return self.apply(\"setitem\", indexer=indexer, value=value)\n           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/pandas/core/internals/managers.py\", line 442, in apply\n    applied = getattr(b, f)(**kwargs)\n              ^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/pandas/core/internals/blocks.py\", line 1118, in setitem\n    nb = self.coerce_to_target_dtype(value, raise_on_upcast=True)\n         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/pandas/core/internals/blocks.py\", line 468, in coerce_to_target_dtype\n    raise TypeError(f\"Invalid value '{other}' for dtype '{self.values.dtype}'\")\nTypeError: Invalid value '0.5' for dtype 'int64'"
xlrd-xlsx:
  moves:
    xlrd:
      fails: 2.0.0
      works: 1.2.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    xlrd.open_workbook(\"table.xlsx\")\n  File \".../site-packages/xlrd/__init__.py\", line 170, in open_workbook\n    raise XLRDError(FILE_FORMAT_DESCRIPTIONS[file_format]+'; not supported')\nxlrd.biffh.XLRDError: Excel xlsx file; not supported"
threadpoolctl-openblas:
  moves:
    threadpoolctl:
      fails: 2.2.0
      works: 3.0.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 10, in <module>\n    raise ignored[0]\n  File \".../site-packages/threadpoolctl.py\", line 400, in match_module_callback\n    self._make_module_from_path(filepath)\n  File \".../site-packages/threadpoolctl.py\", line 515, in _make_module_from_path\n    module = module_class(filepath, prefix, user_api, internal_api)\n  File \".../site-packages/threadpoolctl.py\", line 606, in __init__\n    self.version = self.get_version()\n  File \".../site-packages/threadpoolctl.py\", line 646, in get_version\n    config = get_config().split()\nAttributeError: 'NoneType' object has no attribute 'split'"
sklearn-squared:
  moves:
    scikit-learn:
      fails: 1.6.0
      works: 1.5.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    mean_squared_error([1], [2], squared=False)\n  File \".../site-packages/sklearn/utils/_param_validation.py\", line 194, in wrapper\n    params = func_sig.bind(*args, **kwargs)\n             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"<python>/lib/python3.11/inspect.py\", line 3195, in bind\n    return self._bind(args, kwargs)\n           ^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"<python>/lib/python3.11/inspect.py\", line 3184, in _bind\n    raise TypeError(\nTypeError: got an unexpected keyword argument 'squared'"
sklearn-matrix:
  moves:
    scikit-learn:
      fails: 1.2.0
      works: 1.1.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    normalize(scipy.sparse.eye(3).todense())\n  File \".../site-packages/sklearn/preprocessing/_data.py\", line 1817, in normalize\n    X = check_array(\n  File \".../site-packages/sklearn/utils/validation.py\", line 737, in check_array\n    raise TypeError(\nTypeError: np.matrix is not supported. Please convert to a numpy array with np.asarray. For more information see: https://numpy.org/doc/stable/reference/generated/numpy.matrix.html"
sklearn-max-features-auto:
  moves:
    scikit-learn:
      fails: 1.3.0
      works: 1.2.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    RandomForestClassifier(2, max_features=\"auto\").fit([[0], [1]], [0, 1])\n  File \".../site-packages/sklearn/base.py\", line 1144, in wrapper\n    estimator._validate_params()\n  File \".../site-packages/sklearn/base.py\", line 637, in _validate_params\n    validate_parameter_constraints(\n  File \".../site-packages/sklearn/utils/_param_validation.py\", line 95, in validate_parameter_constraints\n    raise InvalidParameterError(\nsklearn.utils._param_validation.InvalidParameterError: The 'max_features' parameter of RandomForestClassifier must be an int in the range [1, inf), a float in the range (0.0, 1.0], a str among {'log2', 'sqrt'} or None. Got 'auto' instead."
sklearn-lbfgs-decode:
  moves:
    scikit-learn:
      fails: 0.23.2
      works: 0.24.0
    scipy:
      fails: 1.6.0
      works: 1.5.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    LogisticRegression(max_iter=1).fit(*load_iris(return_X_y=True))\n  File \".../site-packages/sklearn/linear_model/_logistic.py\", line 1407, in fit\n    fold_coefs_ = Parallel(n_jobs=self.n_jobs, verbose=self.verbose,\n  File \".../site-packages/joblib/parallel.py\", line 1041, in __call__\n    if self.dispatch_one_batch(iterator):\n  File \".../site-packages/joblib/parallel.py\", line 859, in dispatch_one_batch\n    self._dispatch(tasks)\n  File \".../site-packages/joblib/parallel.py\", line 777, in _dispatch\n    job = self._backend.apply_async(batch, callback=cb)\n  File \".../site-packages/joblib/_parallel_backends.py\", line 208, in apply_async\n    result = ImmediateResult(func)\n  File \".../site-packages/joblib/_parallel_backends.py\", line 572, in __init__\n    self.results = batch()\n  File \".../site-packages/joblib/parallel.py\", line 262, in __call__\n    return [func(*args, **kwargs)\n  File \".../site-packages/joblib/parallel.py\", line 262, in <listcomp>\n    return [func(*args, **kwargs)\n  File \".../site-packages/sklearn/linear_model/_logistic.py\", line 762, in _logistic_regression_path\n    n_iter_i = _check_optimize_result(\n  File \".../site-packages/sklearn/utils/optimize.py\", line 243, in _check_optimize_result\n    ).format(solver, result.status, result.message.decode(\"latin1\"))\nAttributeError: 'str' object has no attribute 'decode'"
h5py-keras-decode:
  moves:
    h5py:
      fails: 3.1.0
      works: 2.10.0
  log: "2027-01-02 09:33:01.571437: I tensorflow/core/platform/cpu_feature_guard.cc:142] Your CPU supports instructions that this TensorFlow binary was not compiled to use: AVX2 AVX512F FMA\n2027-01-02 09:33:01.590836: I tensorflow/core/platform/profile_utils/cpu_utils.cc:94] CPU Frequency: 2596120000 Hz\n2027-01-02 09:33:01.591110: I tensorflow/compiler/xla/service/service.cc:168] XLA service 0x5607cd332f70 initialized for platform Host (this does not guarantee that XLA will be used). Devices:\n2027-01-02 09:33:01.591146: I tensorflow/compiler/xla/service/service.cc:176]   StreamExecutor device (0): Host, Default Version\nTraceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    keras.models.load_model(\"model.h5\")\n  File \".../site-packages/tensorflow_core/python/keras/saving/save.py\", line 146, in load_model\n    return hdf5_format.load_model_from_hdf5(filepath, custom_objects, compile)\n  File \".../site-packages/tensorflow_core/python/keras/saving/hdf5_format.py\", line 166, in load_model_from_hdf5\n    model_config = json.loads(model_config.decode('utf-8'))\nAttributeError: 'str' object has no attribute 'decode'"
h5py-value:
  moves:
    h5py:
      fails: 3.0.0
      works: 2.10.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    file.create_dataset(\"x\", data=[1]).value\nAttributeError: 'Dataset' object has no attribute 'value'"
scipy-interp2d:
  moves:
    scipy:
      fails: 1.14.0
      works: 1.13.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    interp2d([0, 1], [0, 1], [[0, 1], [1, 2]])\n  File \".../site-packages/scipy/interpolate/_interpolate.py\", line 129, in __init__\n    raise NotImplementedError(err_mesg)\nNotImplementedError: `interp2d` has been removed in SciPy 1.14.0.\n\nFor legacy code, nearly bug-for-bug compatible replacements are\n`RectBivariateSpline` on regular grids, and `bisplrep`/`bisplev` for\nscattered 2D data.\n\nIn new code, for regular grids use `RegularGridInterpolator` instead.\nFor scattered data, prefer `LinearNDInterpolator` or\n`CloughTocher2DInterpolator`.\n\nFor more details see\nhttps://scipy.github.io/devdocs/tutorial/interpolate/interp_transition_guide.html"
scipy-kdtree-n-jobs:
  moves:
    scipy:
      fails: 1.9.0
      works: 1.8.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    cKDTree([[0, 0], [1, 1]]).query([[0, 1]], n_jobs=-1)\n  File \"_ckdtree.pyx\", line 786, in scipy.spatial._ckdtree.cKDTree.query\n  File \"_ckdtree.pyx\", line 390, in scipy.spatial._ckdtree.get_num_workers\nTypeError: Unexpected keyword argument {'n_jobs': -1}"
scipy-dcm:
  moves:
    scipy:
      fails: 1.6.0
      works: 1.5.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    Rotation.from_dcm(Rotation.identity().as_dcm())\nAttributeError: type object 'scipy.spatial.transform.rotation.Rotation' has no attribute 'from_dcm'"
scipy-scalar-first:
  moves:
    scipy:
      fails: 1.13.1
      works: 1.14.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    Rotation.identity().as_quat(scalar_first=True)\n  File \"_rotation.pyx\", line 1609, in scipy.spatial.transform._rotation.Rotation.as_quat\nTypeError: as_quat() got an unexpected keyword argument 'scalar_first'"
scipy-sparse-series-mask:
  moves:
    scipy:
      fails: 1.15.0
      works: 1.14.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    scipy.sparse.eye(2, format=\"csr\")[pd.Series([True, False])]\n    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/scipy/sparse/_index.py\", line 30, in __getitem__\n    index, new_shape = self._validate_indices(key)\n                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/scipy/sparse/_index.py\", line 269, in _validate_indices\n    index.extend(ix.nonzero())\n                 ^^^^^^^^^^\n  File \".../site-packages/pandas/core/generic.py\", line 6299, in __getattr__\n    return object.__getattribute__(self, name)\n           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\nAttributeError: 'Series' object has no attribute 'nonzero'"
librosa-resample:
  moves:
    librosa:
      fails: 0.10.0
      works: 0.9.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    librosa.resample(np.zeros(800), 16000, 8000)\nTypeError: resample() takes 1 positional argument but 3 were given"
soundfile-errors:
  moves:
    soundfile:
      fails: 0.10.3.post1
      works: 0.11.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    soundfile.read(\"missing.mp3\")\n  File \".../site-packages/soundfile.py\", line 256, in read\n    with SoundFile(file, 'r', samplerate, channels,\n  File \".../site-packages/soundfile.py\", line 629, in __init__\n    self._file = self._open(file, mode_int, closefd)\n  File \".../site-packages/soundfile.py\", line 1183, in _open\n    _error_check(_snd.sf_error(file_ptr),\n  File \".../site-packages/soundfile.py\", line 1357, in _error_check\n    raise RuntimeError(prefix + _ffi.string(err_str).decode('utf-8', 'replace'))\nRuntimeError: Error opening 'missing.mp3': System error.\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    except soundfile.SoundFileRuntimeError:\nAttributeError: module 'soundfile' has no attribute 'SoundFileRuntimeError'"
numba-coverage:
  moves:
    coverage:
      fails: 7.6.0
      works: 7.6.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 1, in <module>\n    import numba\n  File \".../site-packages/numba/__init__.py\", line 92, in <module>\n    from numba.core.decorators import (cfunc, jit, njit, stencil,\n  File \".../site-packages/numba/core/decorators.py\", line 13, in <module>\n    from numba.stencils.stencil import stencil\n  File \".../site-packages/numba/stencils/stencil.py\", line 11, in <module>\n    from numba.core import types, typing, utils, ir, config, ir_utils, registry\n  File \".../site-packages/numba/core/ir_utils.py\", line 14, in <module>\n    from numba.core.extending import _Intrinsic\n  File \".../site-packages/numba/core/extending.py\", line 20, in <module>\n    from numba.core.pythonapi import box, unbox, reflect, NativeValue  # noqa: F401\n    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/numba/core/pythonapi.py\", line 12, in <module>\n    from numba.core import (\n  File \".../site-packages/numba/core/lowering.py\", line 19, in <module>\n    from numba.misc.coverage_support import get_registered_loc_notify\n  File \".../site-packages/numba/misc/coverage_support.py\", line 114, in <module>\n    class NumbaTracer(coverage.types.Tracer):\n                      ^^^^^^^^^^^^^^^^^^^^^\nAttributeError: module 'coverage.types' has no attribute 'Tracer'"
pillow-textbbox:
  moves:
    pillow:
      fails: 9.1.1
      works: 9.2.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    ImageDraw.Draw(Image.new(\"RGB\", (9, 9))).textbbox((0, 0), \"cat\")\n  File \".../site-packages/PIL/ImageDraw.py\", line 671, in textbbox\n    raise ValueError(\"Only supported for TrueType fonts\")\nValueError: Only supported for TrueType fonts"
pillow-array-dtype:
  moves:
    pillow:
      fails: 8.3.0
      works: 8.3.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    np.array(pic, np.uint8)\nTypeError: __array__() takes 1 positional argument but 2 were given"
skimage-data-range:
  moves:
    scikit-image:
      fails: 0.20.0
      works: 0.19.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    structural_similarity(image, image)\n  File \".../site-packages/skimage/metrics/_structural_similarity.py\", line 194, in structural_similarity\n    raise ValueError(\nValueError: Since image dtype is floating point, you must specify the data_range parameter. Please read the documentation carefully (including the note). It is recommended that you always specify the data_range anyway."
skimage-multichannel:
  moves:
    scikit-image:
      fails: 0.20.0
      works: 0.19.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    structural_similarity(image, image, multichannel=True)\n  File \".../site-packages/skimage/metrics/_structural_similarity.py\", line 178, in structural_similarity\n    raise ValueError(\nValueError: win_size exceeds image extent. Either ensure that your images are at least 7x7; or pass win_size explicitly in the function call, with an odd value less than or equal to the smaller side of your images. If your images are multichannel (with color channels), set channel_axis to the axis number corresponding to the channels."
imageio-ignoregamma:
  moves:
    imageio:
      fails: 2.28.0
      works: 2.27.0
  log: "repro.py:4: DeprecationWarning: Starting with ImageIO v3 the behavior of this function will switch to that of iio.v3.imread. To keep the current behavior (and make this warning disappear) use `import imageio.v2 as imageio` or call `imageio.v2.imread` directly.\n  imageio.imread(\"a.png\", ignoregamma=True)\nTraceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    imageio.imread(\"a.png\", ignoregamma=True)\n  File \".../site-packages/imageio/__init__.py\", line 97, in imread\n    return imread_v2(uri, format=format, **kwargs)\n  File \".../site-packages/imageio/v2.py\", line 345, in imread\n    result = file.read(index=0, **kwargs)\nTypeError: PillowPlugin.read() got an unexpected keyword argument 'ignoregamma'"
imageio-float-image:
  moves:
    imageio:
      fails: 2.28.0
      works: 2.27.0
  log: "Traceback (most recent call last):\n  File \".../site-packages/PIL/Image.py\", line 3089, in fromarray\n    mode, rawmode = _fromarray_typemap[typekey]\nKeyError: ((1, 1, 3), '<f8')\n\nThe above exception was the direct cause of the following exception:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    imageio.imwrite(\"a.png\", np.random.rand(4, 4, 3))\n  File \".../site-packages/imageio/v2.py\", line 382, in imwrite\n    return file.write(im, **kwargs)\n  File \".../site-packages/imageio/plugins/pillow.py\", line 359, in write\n    pil_frame = Image.fromarray(frame, mode=mode)\n  File \".../site-packages/PIL/Image.py\", line 3092, in fromarray\n    raise TypeError(msg) from e\nTypeError: Cannot handle this data type: (1, 1, 3), <f8"
moviepy-decorator:
  moves:
    decorator:
      fails: 5.0.5
      works: 4.4.2
  log: "[MoviePy] >>>> Building video a.mp4\n[MoviePy] Writing video a.mp4\nTraceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    ColorClip((16, 16), duration=1).set_fps(2).write_videofile(\"a.mp4\")\n  File \".../site-packages/decorator.py\", line 232, in fun\n    return caller(func, *(extras + args), **kw)\n  File \".../site-packages/moviepy/decorators.py\", line 54, in requires_duration\n    return f(clip, *a, **k)\n  File \".../site-packages/decorator.py\", line 232, in fun\n    return caller(func, *(extras + args), **kw)\n  File \".../site-packages/moviepy/decorators.py\", line 137, in use_clip_fps_by_default\n    return f(clip, *new_a, **new_kw)\n  File \".../site-packages/decorator.py\", line 232, in fun\n    return caller(func, *(extras + args), **kw)\n  File \".../site-packages/moviepy/decorators.py\", line 22, in convert_masks_to_RGB\n    return f(clip, *a, **k)\n  File \".../site-packages/moviepy/video/VideoClip.py\", line 333, in write_videofile\n    ffmpeg_write_video(self, filename, fps, codec,\n  File \".../site-packages/moviepy/video/io/ffmpeg_writer.py\", line 196, in ffmpeg_write_video\n    writer = FFMPEG_VideoWriter(filename, clip.size, fps, codec = codec,\n  File \".../site-packages/moviepy/video/io/ffmpeg_writer.py\", line 90, in __init__\n    '-r', '%.02f' % fps,\nTypeError: must be real number, not NoneType"
pycocotools-info:
  moves:
    pycocotools:
      fails: 2.0.9
      works: 2.0.11
  log: "loading annotations into memory...\nDone (t=0.00s)\ncreating index...\nindex created!\nTraceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    COCO(\"truth.json\").loadRes([{\"image_id\": 1, \"category_id\": 1, \"bbox\": [0, 0, 1, 1], \"score\": 1}])\n  File \".../site-packages/pycocotools/coco.py\", line 314, in loadRes\n    res.dataset['info'] = copy.deepcopy(self.dataset['info'])\n                                        ~~~~~~~~~~~~^^^^^^^^\nKeyError: 'info'"
shapely-multi-part:
  moves:
    shapely:
      fails: 2.0.0
      works: 1.8.5.post1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    print(list(shapes), len(shapes), shapes[0])\nTypeError: 'MultiPolygon' object is not iterable"
networkx-decorator:
  moves:
    decorator:
      fails: 5.0.6
      works: 4.4.2
  log: "Traceback (most recent call last):\n  File \".../site-packages/networkx/utils/decorators.py\", line 396, in _random_state\n    random_state_arg = args[random_state_index]\nIndexError: tuple index out of range\n\nThe above exception was the direct cause of the following exception:\n\nTraceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    networkx.spring_layout(networkx.path_graph(3))\n  File \".../site-packages/decorator.py\", line 231, in fun\n    return caller(func, *(extras + args), **kw)\n  File \".../site-packages/networkx/utils/decorators.py\", line 400, in _random_state\n    raise nx.NetworkXError(\"random_state_index is incorrect\") from e\nnetworkx.exception.NetworkXError: random_state_index is incorrect"
spacy-add-pipe:
  moves:
    spacy:
      fails: 3.7.2
      works: 2.3.9
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 3, in <module>\n    nlp.add_pipe(nlp.create_pipe(\"sentencizer\"))\n  File \".../site-packages/spacy/language.py\", line 807, in add_pipe\n    raise ValueError(err)\nValueError: [E966] `nlp.add_pipe` now takes the string name of the registered component factory, not a callable component. Expected string, but got <spacy.pipeline.sentencizer.Sentencizer object at 0x7f128254acc0> (name: 'None').\n\n- If you created your component with `nlp.create_pipe('name')`: remove nlp.create_pipe and call `nlp.add_pipe('name')` instead.\n\n- If you passed in a component like `TextCategorizer()`: call `nlp.add_pipe` with the string name instead, e.g. `nlp.add_pipe('textcat')`.\n\n- If you're using a custom component: Add the decorator `@Language.component` (for function components) or `@Language.factory` (for class components / factories) to your custom component and assign it a name, e.g. `@Language.component('your_name')`. You can then run `nlp.add_pipe('your_name')` to add it to the pipeline."
nltk-punkt-tab:
  moves:
    nltk:
      fails: 3.9.1
      works: 3.8.1
  log: "[nltk_data] Downloading package punkt to data...\n[nltk_data]   Unzipping tokenizers/punkt.zip.\nTraceback (most recent call last):\n  File \"repro.py\", line 14, in <module>\n    nltk.word_tokenize(\"A cat.\")\n  File \".../site-packages/nltk/tokenize/__init__.py\", line 142, in word_tokenize\n    sentences = [text] if preserve_line else sent_tokenize(text, language)\n  File \".../site-packages/nltk/tokenize/__init__.py\", line 119, in sent_tokenize\n    tokenizer = _get_punkt_tokenizer(language)\n  File \".../site-packages/nltk/tokenize/__init__.py\", line 105, in _get_punkt_tokenizer\n    return PunktTokenizer(language)\n  File \".../site-packages/nltk/tokenize/punkt.py\", line 1744, in __init__\n    self.load_lang(lang)\n  File \".../site-packages/nltk/tokenize/punkt.py\", line 1749, in load_lang\n    lang_dir = find(f\"tokenizers/punkt_tab/{lang}/\")\n  File \".../site-packages/nltk/data.py\", line 579, in find\n    raise LookupError(resource_not_found)\nLookupError: \n**********************************************************************\n  Resource punkt_tab not found.\n  Please use the NLTK Downloader to obtain the resource:\n\n  >>> import nltk\n  >>> nltk.download('punkt_tab')\n  \n  For more information see: https://www.nltk.org/data.html\n\n  Attempted to load tokenizers/punkt_tab/english/\n\n  Searched in:\n    - '~/nltk_data'\n    - '<env>/nltk_data'\n    - '<env>/share/nltk_data'\n    - '<env>/lib/nltk_data'\n    - '/usr/share/nltk_data'\n    - '/usr/local/share/nltk_data'\n    - '/usr/lib/nltk_data'\n    - '/usr/local/lib/nltk_data'\n    - 'data'\n**********************************************************************"
numpy-newer-random-state:
  moves:
    numpy:
      fails: 1.23.5
      works: 1.24.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 11, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved)))\nTypeError: __randomstate_ctor() takes from 0 to 1 positional arguments but 2 were given"
pandas-newer-pickle:
  moves:
    pandas:
      fails: 1.3.5
      works: 1.4.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 14, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved)))\nAttributeError: Can't get attribute '_unpickle_block' on <module 'pandas._libs.internals' from '.../site-packages/pandas/_libs/internals.cpython-310-x86_64-linux-gnu.so'>"
sklearn-older-tree:
  moves:
    scikit-learn:
      fails: 1.3.0
      works: 1.2.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 17, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved))).predict([[0]])\n  File \"sklearn/tree/_tree.pyx\", line 714, in sklearn.tree._tree.Tree.__setstate__\n  File \"sklearn/tree/_tree.pyx\", line 1418, in sklearn.tree._tree._check_node_ndarray\nValueError: node array from the pickle has an incompatible dtype:\n- expected: {'names': ['left_child', 'right_child', 'feature', 'threshold', 'impurity', 'n_node_samples', 'weighted_n_node_samples', 'missing_go_to_left'], 'formats': ['<i8', '<i8', '<i8', '<f8', '<f8', '<i8', '<f8', 'u1'], 'offsets': [0, 8, 16, 24, 32, 40, 48, 56], 'itemsize': 64}\n- got     : [('left_child', '<i8'), ('right_child', '<i8'), ('feature', '<i8'), ('threshold', '<f8'), ('impurity', '<f8'), ('n_node_samples', '<i8'), ('weighted_n_node_samples', '<f8')]"
sklearn-newer-tree:
  moves:
    scikit-learn:
      fails: 1.2.2
      works: 1.3.0
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 17, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved))).predict([[0]])\n  File \"sklearn/tree/_tree.pyx\", line 676, in sklearn.tree._tree.Tree.__setstate__\n  File \"sklearn/tree/_tree.pyx\", line 1364, in sklearn.tree._tree._check_node_ndarray\nValueError: node array from the pickle has an incompatible dtype:\n- expected: [('left_child', '<i8'), ('right_child', '<i8'), ('feature', '<i8'), ('threshold', '<f8'), ('impurity', '<f8'), ('n_node_samples', '<i8'), ('weighted_n_node_samples', '<f8')]\n- got     : {'names': ['left_child', 'right_child', 'feature', 'threshold', 'impurity', 'n_node_samples', 'weighted_n_node_samples', 'missing_go_to_left'], 'formats': ['<i8', '<i8', '<i8', '<f8', '<f8', '<i8', '<f8', 'u1'], 'offsets': [0, 8, 16, 24, 32, 40, 48, 56], 'itemsize': 64}"
sklearn-remainder-list:
  moves:
    scikit-learn:
      fails: 1.7.0
      works: 1.6.1
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 15, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved))).transform([[0, 1]])\n    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\nAttributeError: Can't get attribute '_RemainderColsList' on <module 'sklearn.compose._column_transformer' from '.../site-packages/sklearn/compose/_column_transformer.py'>"
sklearn-imputer-fill-dtype:
  moves:
    scikit-learn:
      fails: 1.8.0
      works: 1.7.2
  log: ".../site-packages/sklearn/base.py:463: InconsistentVersionWarning: Trying to unpickle estimator SimpleImputer from version 1.6.1 when using version 1.8.0. This might lead to breaking code or invalid results. Use at your own risk. For more info please refer to:\nhttps://scikit-learn.org/stable/model_persistence.html#security-maintainability-limitations\n  warnings.warn(\nTraceback (most recent call last):\n  File \"repro.py\", line 12, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved))).transform([[0.0]])\n  File \".../site-packages/sklearn/utils/_set_output.py\", line 316, in wrapped\n    data_to_wrap = f(self, X, *args, **kwargs)\n                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/sklearn/impute/_base.py\", line 632, in transform\n    self._fill_dtype, copy=False\n    ^^^^^^^^^^^^^^^^\nAttributeError: 'SimpleImputer' object has no attribute '_fill_dtype'. Did you mean: '_fit_dtype'?"
albumentations-crop-size:
  moves:
    albumentations:
      fails: 2.0.0
      works: 1.4.24
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    A.RandomResizedCrop(height=8, width=8)\n  File \".../site-packages/albumentations/core/validation.py\", line 35, in custom_init\n    config = dct[\"InitSchema\"](**full_kwargs)\n  File \".../site-packages/pydantic/main.py\", line 214, in __init__\n    validated_self = self.__pydantic_validator__.validate_python(data, self_instance=self)\npydantic_core._pydantic_core.ValidationError: 1 validation error for InitSchema\nsize\n  Field required [type=missing, input_value={'height': 8, 'width': 8,...rpolation': 0, 'p': 1.0}, input_type=dict]\n    For further information visit https://errors.pydantic.dev/2.10/v/missing"
albumentations-crop-size-by-position:
  moves:
    albumentations:
      fails: 2.0.0
      works: 1.4.24
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    A.RandomResizedCrop(8, 8)\n  File \".../site-packages/albumentations/core/validation.py\", line 35, in custom_init\n    config = dct[\"InitSchema\"](**full_kwargs)\n  File \".../site-packages/pydantic/main.py\", line 214, in __init__\n    validated_self = self.__pydantic_validator__.validate_python(data, self_instance=self)\npydantic_core._pydantic_core.ValidationError: 2 validation errors for InitSchema\nscale\n  Input should be a valid tuple [type=tuple_type, input_value=8, input_type=int]\n    For further information visit https://errors.pydantic.dev/2.10/v/tuple_type\nsize\n  Input should be a valid tuple [type=tuple_type, input_value=8, input_type=int]\n    For further information visit https://errors.pydantic.dev/2.10/v/tuple_type"
albumentations-positional:
  moves:
    albumentations:
      fails: 2.0.0
      works: 1.4.24
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    A.ImageCompression(95)\n  File \".../site-packages/albumentations/core/validation.py\", line 35, in custom_init\n    config = dct[\"InitSchema\"](**full_kwargs)\n  File \".../site-packages/pydantic/main.py\", line 214, in __init__\n    validated_self = self.__pydantic_validator__.validate_python(data, self_instance=self)\npydantic_core._pydantic_core.ValidationError: 1 validation error for InitSchema\ncompression_type\n  Input should be 'jpeg' or 'webp' [type=literal_error, input_value=95, input_type=int]\n    For further information visit https://errors.pydantic.dev/2.10/v/literal_error"
albumentations-unknown-key:
  moves:
    albumentations:
      fails: 1.4.7
      works: 2.0.3
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 5, in <module>\n    A.Compose([A.HorizontalFlip()])(image=np.zeros((8, 8, 3), np.uint8), img_path=\"a.png\")\n  File \".../site-packages/albumentations/core/composition.py\", line 247, in __call__\n    self._check_args(**data)\n  File \".../site-packages/albumentations/core/composition.py\", line 316, in _check_args\n    raise ValueError(msg)\nValueError: Key img_path is not in available keys."
opencv-5-importers:
  moves:
    opencv-python:
      fails: 5.0.0.93
      works: 4.14.0.94
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 4, in <module>\n    cv2.dnn.readNetFromCaffe(\"tiny.prototxt\")\n    ^^^^^^^^^^^^^^^^^^^^^^^^\nAttributeError: module 'cv2.dnn' has no attribute 'readNetFromCaffe'. Did you mean: 'readNetFromONNX'?"
sklearn-monotonic-cst:
  moves:
    scikit-learn:
      fails: 1.4.0
      works: 1.3.2
  log: ".../site-packages/sklearn/base.py:376: InconsistentVersionWarning: Trying to unpickle estimator DecisionTreeClassifier from version 1.3.0 when using version 1.4.0. This might lead to breaking code or invalid results. Use at your own risk. For more info please refer to:\nhttps://scikit-learn.org/stable/model_persistence.html#security-maintainability-limitations\n  warnings.warn(\nTraceback (most recent call last):\n  File \"repro.py\", line 17, in <module>\n    pickle.loads(zlib.decompress(base64.b64decode(saved))).predict([[0]])\n  File \".../site-packages/sklearn/tree/_classes.py\", line 529, in predict\n    X = self._validate_X_predict(X, check_input)\n  File \".../site-packages/sklearn/tree/_classes.py\", line 485, in _validate_X_predict\n    if self._support_missing_values(X):\n  File \".../site-packages/sklearn/tree/_classes.py\", line 188, in _support_missing_values\n    and self.monotonic_cst is None\nAttributeError: 'DecisionTreeClassifier' object has no attribute 'monotonic_cst'"
numpy-type-dict:
  moves:
    numpy:
      fails: 1.24.0
      works: 1.23.5
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    np.typeDict, np.MachAr\n  File \".../site-packages/numpy/__init__.py\", line 284, in __getattr__\n    raise AttributeError(\"module {!r} has no attribute \"\nAttributeError: module 'numpy' has no attribute 'typeDict'. Did you mean: 'sctypeDict'?"
imageio-gif-fps:
  moves:
    imageio:
      fails: 2.28.0
      works: 2.31.5
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    imageio.mimsave(\"a.gif\", [np.zeros((4, 4, 3), \"uint8\")] * 2, fps=5)\n  File \".../site-packages/imageio/v2.py\", line 480, in mimwrite\n    return file.write(ims, is_batch=True, **kwargs)\n           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \".../site-packages/imageio/plugins/pillow.py\", line 319, in write\n    raise TypeError(\nTypeError: The keyword `fps` is no longer supported. Use `duration`(in ms) instead, e.g. `fps=50` == `duration=20` (1000 * 1/50)."
numpy-product:
  moves:
    numpy:
      fails: 2.0.0
      works: 1.26.4
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    np.product([1, 2])\n    ^^^^^^^^^^\n  File \".../site-packages/numpy/__init__.py\", line 410, in __getattr__\n    raise AttributeError(\"module {!r} has no attribute \"\nAttributeError: module 'numpy' has no attribute 'product'"
nibabel-expired-deprecation:
  moves:
    nibabel:
      fails: 5.0.1
      works: 4.0.2
  log: "Traceback (most recent call last):\n  File \"repro.py\", line 2, in <module>\n    nibabel.Nifti1Image(numpy.zeros((2, 2, 2), \"float32\"), numpy.eye(4)).get_data()\n  File \".../site-packages/nibabel/deprecator.py\", line 185, in deprecated_func\n    raise error_class(message)\nnibabel.deprecator.ExpiredDeprecationError: get_data() is deprecated in favor of get_fdata(), which has a more predictable return type. To obtain get_data() behavior going forward, use numpy.asanyarray(img.dataobj).\n\n* deprecated from version: 3.0\n* Raises <class 'nibabel.deprecator.ExpiredDeprecationError'> as of version: 5.0"
