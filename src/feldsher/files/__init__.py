"""What a table brings and takes away: characters, tables, house rules and whole campaigns."""

from feldsher.files.archive import is_export
from feldsher.files.exporting import ExportKind, File, export, exports, tables
from feldsher.files.importing import LARGEST_FILE, ImportResult, NeedsCampaign, import_file, read_file
from feldsher.formats.game_files import AmbiguousFile, WhichTable

__all__ = [
    "LARGEST_FILE",
    "AmbiguousFile",
    "ExportKind",
    "File",
    "ImportResult",
    "NeedsCampaign",
    "WhichTable",
    "export",
    "exports",
    "import_file",
    "is_export",
    "read_file",
    "tables",
]
