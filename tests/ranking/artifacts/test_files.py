import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from ranking.artifacts.files import Files, write_files
from ranking.domain.columns import records

ROWS = st.lists(
    st.fixed_dictionaries(
        {
            "text": st.none() | st.text(max_size=5),
            "number": st.none() | st.floats(allow_nan=False),
            "count": st.integers(-(2**62), 2**62),
            "flag": st.booleans(),
        }
    ),
    max_size=20,
)


@given(ROWS)
def test_a_table_comes_back_as_it_was_written(tmp_path_factory, rows):
    folder, types = tmp_path_factory.mktemp("files"), {"text": "str", "number": float, "count": int, "flag": bool}
    write_files(folder, {"table.parquet": pd.DataFrame(rows, columns=list(types)).astype(types)})
    assert records(Files(folder)["table.parquet"]) == rows
