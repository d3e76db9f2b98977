"""Writes made-up archives in the layout of ORCID's public data file."""

import gzip
import io
import tarfile

PREFIXES = "activities", "common", "education", "employment", "person", "personal-details", "record", "work"
NAMESPACES = " ".join(f'xmlns:{prefix}="http://www.orcid.org/ns/{prefix}"' for prefix in PREFIXES)
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
LOCKED = (
    f'{DECLARATION}<error:error xmlns:error="http://www.orcid.org/ns/error"><error:response-code>409'
    "</error:response-code><error:user-message>zq0000b009 is locked</error:user-message></error:error>"
).encode()


def affiliation(kind, organisation, role, start=(), end=(), department=None, country="US"):
    def date(name, parts):
        values = "".join(
            f"<common:{unit}>{n:02}</common:{unit}>" for unit, n in zip(("year", "month"), parts, strict=False)
        )
        return f"<common:{name}>{values}</common:{name}>" if parts else ""

    return f"""
    <activities:affiliation-group><common:external-ids/>
      <{kind}:{kind}-summary put-code="1" display-index="0" visibility="public">
        <common:source>
          <common:source-orcid><common:path>zq0000b001</common:path></common:source-orcid>
          <common:source-name>Zqname</common:source-name>
        </common:source>
        {f"<common:department-name>{department}</common:department-name>" if department else ""}
        <common:role-title>{role}</common:role-title>{date("start-date", start)}{date("end-date", end)}
        <common:organization><common:name>{organisation}</common:name>
          <common:address><common:city>Lakeside</common:city><common:country>{country}</common:country></common:address>
        </common:organization>
      </{kind}:{kind}-summary>
    </activities:affiliation-group>"""


def record(person, educations=(), employments=(), works=""):
    return f"""{DECLARATION}<record:record path="/{person}" {NAMESPACES}>
  <common:orcid-identifier><common:path>{person}</common:path></common:orcid-identifier>
  <person:person><person:name><personal-details:family-name>Zqname</personal-details:family-name></person:name>
    <person:biography><personal-details:content>zqperson@example.org</personal-details:content></person:biography>
  </person:person>
  <activities:activities-summary>
    <activities:educations path="/{person}/educations">{"".join(affiliation("education", *each) for each in educations)}
    </activities:educations>
    <activities:employments>{"".join(affiliation("employment", *each) for each in employments)}</activities:employments>
    <activities:works>{works}</activities:works>
  </activities:activities-summary>
</record:record>""".encode()


def write_tar(stream, members):
    with tarfile.open(fileobj=stream, mode="w|", format=tarfile.PAX_FORMAT) as tar:
        folder = tarfile.TarInfo("ORCID_2025_10_summaries")
        folder.type = tarfile.DIRTYPE
        tar.addfile(folder)
        for number, content in enumerate(members):
            member = tarfile.TarInfo(f"{folder.name}/{number % 1000:03}/zq{number:08x}.xml")
            member.size, member.mtime = len(content), 0.5  # a fraction gives it an extended header
            tar.addfile(member, io.BytesIO(content))
            tar.members.clear()


def archive(*members, packed=True):
    write_tar(content := io.BytesIO(), members)
    return gzip.compress(content.getvalue(), 1, mtime=0) if packed else content.getvalue()
