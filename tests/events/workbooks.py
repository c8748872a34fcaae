"""The least that counts as an xlsx or ods file."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def xlsx(*sheets, stray=""):
    def cells(number, row):
        return "".join(
            f'<c r="{column}{number}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
            for column, cell in zip("BCDEFG", row, strict=False)
        )

    files, names, links = {}, "", ""
    for n, rows in enumerate(sheets, 1):
        data = "".join(f'<row r="{r}">{cells(r, row)}</row>' for r, row in enumerate(rows, 2))
        data += stray and f'<row><c r="{stray}"><v>1</v></c></row>'
        files[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        names += f'<sheet name="Sheet{n}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
    root = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    files["_rels/.rels"] = f"<Relationships>{root}</Relationships>"
    files["xl/workbook.xml"] = f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(files)


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(text)) for text in row) for row in rows)
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    sheet = f'<table:table table:name="S">{table}</table:table>'
    sheet = f"<office:spreadsheet>{sheet}</office:spreadsheet>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{sheet}</office:document-content>",
        }
    )
