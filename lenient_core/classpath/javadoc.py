"""Where on the web a library's class or member is documented."""

from urllib.parse import quote

from lenient_core.classpath.index import shipped_index
from lenient_core.classpath.signatures import CONSTRUCTOR, ClassInfo, MemberInfo, package_of, simple_name

_ANDROID = "https://developer.android.com/reference/"
_JAVA_8 = "https://docs.oracle.com/javase/8/docs/api/"
_JAVA_EE = "https://javaee.github.io/javaee-spec/javadocs/"
_JUNIT = "https://docs.junit.org/current/api/org.{module}/"
# The libraries that have a site of their own, by the start of their coordinates. Others are on javadoc.io.
_SITES = {
    "android": _ANDROID,
    "com.google.android.": _ANDROID,
    "jakarta.": "https://jakarta.ee/specifications/platform/10/apidocs/",
    "javax.": _JAVA_EE,
    "org.junit.jupiter:": _JUNIT,
    "org.junit.platform:": _JUNIT,
    "org.openjfx:": "https://openjfx.io/javadoc/21/{module}/",
    "org.seleniumhq.selenium:": "https://www.selenium.dev/selenium/docs/api/java/",
}
# The libraries on javadoc.io whose pages lie in a module's folder, at the version that the index describes.
_MODULES = {"com.google.code.gson:gson": "com.google.gson/"}


def javadoc_link(info: ClassInfo, member: MemberInfo | None = None) -> str:
    """The link to a class, or to a member that it declares. Empty if none is known."""
    site = _site(info, member)
    if not site or not info.public:
        return ""
    package = package_of(info.name)
    page = site + quote(f"{package.replace('.', '/')}/{info.name[len(package) + 1 :]}")
    if site != _ANDROID:
        page += ".html"
    return f"{page}#{quote(_anchor(member, site), safe=',')}" if member else page


def _site(info: ClassInfo, member: MemberInfo | None) -> str:
    library = info.library
    if library.startswith("jdk/"):
        if not info.exact or (member and member.removed):
            return _JAVA_8 if info.name.startswith(("java.", "javax.")) else ""
        return f"https://docs.oracle.com/en/java/javase/25/docs/api/{library.removeprefix('jdk/')}/"
    if library.count(":") != 1 and library != "android":
        return ""
    for start, site in _SITES.items():
        if library.startswith(start):
            return site.format(module=quote(library.partition(":")[2].replace("-", ".")))
    version = shipped_index().version_of(library, info.name) or "latest"
    return f"https://javadoc.io/doc/{quote(library.replace(':', '/'))}/{version}/{_MODULES.get(library, '')}"


def _anchor(member: MemberInfo, site: str) -> str:
    if member.params is None:
        return member.name
    is_java_8 = site in (_JAVA_8, _JAVA_EE)
    name = member.name
    if name == CONSTRUCTOR and (is_java_8 or site == _ANDROID):
        name = simple_name(member.type.name)
    params = [str(param if site == _ANDROID else param._replace(args=())) for param in member.params]
    if member.varargs and site != _ANDROID:
        params[-1] = params[-1].removesuffix("[]") + "..."
    if is_java_8:
        return f"{name}-{'-'.join(params)}-".replace("[]", ":A")
    return f"{name}({(', ' if site == _ANDROID else ',').join(params)})"
