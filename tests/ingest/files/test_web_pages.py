import pytest

from tests.ingest.helpers import read, save


@pytest.mark.parametrize(
    ("source", "copy"),
    [
        ("<h1>Zine</h1><p>a\n  <u>A Par-Bur</u>,<br><s>Mun</s><p>b &amp; c", "Zine\n\na {A Par-Bur},\n[Mun]\n\nb & c"),
        ("<style>.c1{text-decoration:underline}</style><span class='c0 c1'>A <b>Par</b></span> H", "{A Par} H"),
        ("<span style='TEXT-DECORATION: line-through'>Mun</span>", "[Mun]"),
        ("<title>t</title><script>x<y</script><a style='text-decoration:underline'>link</a>", "link"),
        ("<pre>\nFrance:  A Par H\n         F Bre H</pre>", "France:  A Par H\n         F Bre H"),
        (
            "<table><tr><td><p>France</p><td><u>A Par-Bur<td>3<tr><td>Italy<td>4</table>",
            "France\t{A Par-Bur}\t3\nItaly\t4",
        ),
        ("<ul><li><u>one<li>two</ul><div hidden>no</div>", "{one}\ntwo"),
    ],
)
def test_reads_as_shown(tmp_path, source, copy):
    assert read(save(tmp_path, "a.html", source)) == copy


def test_declared_encoding(tmp_path):
    assert read(save(tmp_path, "a.htm", "<meta charset=iso-8859-2>Łódź".encode("iso-8859-2"))) == "Łódź"


def test_web_page_saved_as_text(tmp_path):
    assert read(save(tmp_path, "a.txt", "<!DOCTYPE html><p>one</p>")) == "one"
