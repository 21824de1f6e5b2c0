"""Add to, choose from and delete from a shelf of the workspace."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File
from emodyn_core.workspace import Entry
from pages.common.cache import forget_all
from pages.common.failures import show_failure
from pages.common.state import kept, workspace
from pages.common.text import plain

_LIMIT = "server.maxUploadSize"
ENCODINGS = {
    None: "Automatic",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "gb18030": "Chinese (GB18030)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "mac_roman": "Old Mac",
    "cp1252": "Western (Windows-1252)",
    "utf_8": "UTF-8",
}


def uploader(
    label: str, key: str, keep: Callable[[list[File]], object], several: bool = True
) -> None:
    """Hand uploads to `keep`, then empty the box. A refused upload leaves only its message."""
    turn = st.session_state.setdefault(f"{key}-turn", 0)
    box = st.file_uploader(label, accept_multiple_files=several, key=f"{key}-{turn}")
    if refusal := st.session_state.get(f"{key}-refusal"):
        show_failure(refusal)
        del st.session_state[f"{key}-refusal"]
    if not box:
        return
    uploads = box if isinstance(box, list) else [box]
    try:
        if sum(upload.size for upload in uploads) > (most := st.get_option(_LIMIT)) * 2**20:
            raise EmodynError(
                f"These files hold more than {most} MB together. Upload fewer at once."
            )
        with st.spinner("Reading…"):
            keep([File(upload.name, upload.getvalue()) for upload in uploads])
    except EmodynError as error:
        st.session_state[f"{key}-refusal"] = EmodynError(str(error))
    st.session_state[f"{key}-turn"] += 1
    _release(uploads)
    st.rerun()


def _release(uploads: list[UploadedFile]) -> None:
    """Streamlit would hold an emptied box's files in memory until the browser leaves."""
    session = get_script_run_ctx()
    if session and isinstance(store := session.uploaded_file_mgr, MemoryUploadedFileManager):
        for upload in uploads:
            store.remove_file(session.session_id, upload.file_id)


def name_for(files: list[File]) -> str:
    return files[0].name + (f" and {len(files) - 1} more" if len(files) > 1 else "")


def choose(shelf: str, label: str) -> Entry | None:
    """The shelf's current entry, with a box to switch to another."""
    space = workspace()
    if (current := space.current(shelf)) is None:
        return None
    entries = space.entries(shelf)
    names = {key: entry.name for key, entry in entries.items()}
    chosen = kept(
        space, shelf, current.id, st.selectbox, label, options=names, format_func=names.get
    )
    return entries[chosen]


def reopen_example(shelf: str, name: str | bool = True) -> bool:
    """Make the shelf's example the current entry, if it is there."""
    space = workspace()
    found = [
        key for key, entry in space.entries(shelf).items() if entry.settings.get("example") == name
    ]
    if found:
        space.update({shelf: found[0]})
    return bool(found)


def delete_button(entry: Entry) -> None:
    confirm_delete(entry.id, f"{entry.name}, with its settings", entry.delete)


def confirm_delete(key: str, what: str, delete: Callable[[], None]) -> None:
    def delete_and_forget() -> None:
        delete()
        forget_all()

    with st.popover("Delete", icon=":material/delete:", key=f"{key}-ask"):
        st.markdown(f"Delete **{plain(what)}**? This can’t be undone.")
        st.button("Yes, delete it", type="primary", on_click=delete_and_forget, key=f"{key}-delete")
