from .support import output_of

REPORT = "import doudizhu; print(doudizhu.BACKEND, hasattr(doudizhu, '_native'))"


def test_the_environment_can_force_the_python_back_end():
    assert output_of(REPORT, env={"DOUDIZHU_PURE_PYTHON": "1"}) == "python False"


def test_the_c_is_not_loaded_outside_cpython():
    code = f"import attrs, sys; sys.implementation.name = 'graalpy'; {REPORT}"
    assert output_of(code, env={"DOUDIZHU_PURE_PYTHON": "0"}) == "python False"
