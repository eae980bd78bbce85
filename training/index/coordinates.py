"""The Maven coordinate under which each class is published.

The jar that a class is read from does not always tell: Debian builds some APIs from other makers' copies,
some jars bundle other libraries, and Selenium comes in one piece.
"""

import re

from lenient_core.guess.namespaces import namespace_of

# Jars that repeat the classes of others. They stand for a class only if no other jar has it.
_BUNDLE = re.compile(
    r":(?:[\w.-]+-(?:all|standalone|osgi|lgpl|over-slf4j)|log4j-1\.2-api|commons-logging-\w+|aspectj(?:tools|weaver)"
    r"|mongo-java-driver|mailapi|junit-platform-suite|hibernate-testing):"
)
# What Debian's labels stand for. A coordinate without a version has none that matches what was read.
_RELABELLED = {
    "com.google.code.findbugs:jsr305": "com.google.code.findbugs:jsr305:3.0.2",
    "com.sun.mail:dsn": "com.sun.mail:dsn",
    "com.sun.mail:gimap": "com.sun.mail:gimap",
    "com.sun.mail:javax.mail": "com.sun.mail:javax.mail:1.6.2",
    "org.eclipse.jface:org.eclipse.jface": "org.eclipse.platform:org.eclipse.jface:3.28.0",
    "org.freemarker:freemarker": "org.freemarker:freemarker:2.3.31",
    "org.hamcrest:hamcrest-integration": "org.hamcrest:hamcrest-integration:1.3",
    "org.jetbrains:common": "org.jetbrains:annotations:23.0.0",
    "org.json:json": "org.json:json:20180130",
    "org.testng:testng": "org.testng:testng:6.9.10",
}
# Packages whose jar has no label, or another library's.
_BY_PACKAGE = {
    "javax.annotation.ManagedBean": "javax.annotation:javax.annotation-api:1.3.2",
    "net.miginfocom.layout.": "com.miglayout:miglayout-core:5.1",
    "net.miginfocom.swing.": "com.miglayout:miglayout-swing:5.1",
    "org.opentest4j.": "org.opentest4j:opentest4j:1.2.0",
    # SWT has an artifact for each platform, and AspectJ's tools hold parts of Eclipse.
    "org.eclipse.core.": "",
    "org.eclipse.swt.": "",
}
# Java EE's APIs by package, the longer name first: the coordinate under `javax`, and that under `jakarta`.
_ENTERPRISE_TEXT = """
activation javax.activation:javax.activation-api:1.2.0 jakarta.activation:jakarta.activation-api:2.0.0
annotation javax.annotation:javax.annotation-api:1.3.2 jakarta.annotation:jakarta.annotation-api:2.1.1
decorator javax.enterprise:cdi-api:1.2 jakarta.enterprise:jakarta.enterprise.cdi-api:3.0.0
ejb javax.ejb:javax.ejb-api:3.2.2 jakarta.ejb:jakarta.ejb-api:4.0.0
el javax.el:javax.el-api:3.0.0 jakarta.el:jakarta.el-api:4.0.0
enterprise javax.enterprise:cdi-api:1.2 jakarta.enterprise:jakarta.enterprise.cdi-api:3.0.0
faces javax.faces:javax.faces-api:2.2 jakarta.faces:jakarta.faces-api:3.0.0
inject javax.inject:javax.inject:1 jakarta.inject:jakarta.inject-api:2.0.1
interceptor javax.interceptor:javax.interceptor-api:1.2 jakarta.interceptor:jakarta.interceptor-api:2.0.0
jms javax.jms:javax.jms-api:2.0.1 jakarta.jms:jakarta.jms-api:3.0.0
json.bind javax.json.bind:javax.json.bind-api:1.0 jakarta.json.bind:jakarta.json.bind-api:2.0.0
json javax.json:javax.json-api:1.1.2 jakarta.json:jakarta.json-api:2.0.0
jws javax.jws:javax.jws-api:1.1 jakarta.jws:jakarta.jws-api:3.0.0
mail javax.mail:javax.mail-api:1.6.2 jakarta.mail:jakarta.mail-api:2.0.0
persistence javax.persistence:javax.persistence-api:2.2 jakarta.persistence:jakarta.persistence-api:3.2.0
servlet.jsp javax.servlet.jsp:javax.servlet.jsp-api:2.3.3 jakarta.servlet.jsp:jakarta.servlet.jsp-api:3.0.0
servlet javax.servlet:javax.servlet-api:4.0.1 jakarta.servlet:jakarta.servlet-api:5.0.0
transaction javax.transaction:javax.transaction-api:1.3 jakarta.transaction:jakarta.transaction-api:2.0.0
validation javax.validation:validation-api:2.0.1.Final jakarta.validation:jakarta.validation-api:3.0.2
websocket javax.websocket:javax.websocket-api:1.1 jakarta.websocket:jakarta.websocket-api:2.0.0
ws.rs javax.ws.rs:javax.ws.rs-api:2.1.1 jakarta.ws.rs:jakarta.ws.rs-api:3.0.0
xml.bind javax.xml.bind:jaxb-api:2.3.1 jakarta.xml.bind:jakarta.xml.bind-api:3.0.1
xml.soap javax.xml.soap:javax.xml.soap-api:1.4.0 jakarta.xml.soap:jakarta.xml.soap-api:2.0.1
xml.ws javax.xml.ws:jaxws-api:2.3.0 jakarta.xml.ws:jakarta.xml.ws-api:3.0.1
"""
_ENTERPRISE = {
    f"{namespace}.{package}.": coordinate
    for package, *coordinates in map(str.split, _ENTERPRISE_TEXT.strip().splitlines())
    for namespace, coordinate in zip(("javax", "jakarta"), coordinates, strict=True)
}
# Selenium's artifacts, by what follows `org.openqa.selenium.` in a name. The rest is in `api`.
_SELENIUM = {
    r"(chrome|chromium|edge|firefox|ie|safari)\.": r"\1-driver",
    r"(?:remote\.(?=http))?(http|json|manager|os|support)\.": r"\1",
    r"(?:bidi|concurrent|devtools|io|net|remote)\.": "remote-driver",
    r"(?:cli|docker|events|grid|netty|redis|status)\.": "grid",
}


def is_bundle(library: str) -> bool:
    return bool(_BUNDLE.search(library))


def published(name: str, library: str) -> tuple[str, str]:
    """The library and version of a class that was read from `library`. Either may be empty."""
    if library.startswith("jdk/"):
        return library, ""
    if name.startswith(tuple(_ENTERPRISE)) and namespace_of(name):
        library = next(coordinate for prefix, coordinate in _ENTERPRISE.items() if name.startswith(prefix))
    elif name.startswith(tuple(_BY_PACKAGE)):
        library = next(coordinate for prefix, coordinate in _BY_PACKAGE.items() if name.startswith(prefix))
    elif library.startswith("org.seleniumhq.selenium:"):
        rest = name.removeprefix("org.openqa.selenium.")
        parts = (
            match.expand(part) for pattern, part in _SELENIUM.items() if (match := re.match(pattern, rest))
        )
        library = library.replace("selenium-server", f"selenium-{next(parts, 'api')}")
    else:
        library = _RELABELLED.get(library.rpartition(":")[0], library)
    if library.count(":") < 2:
        return library, ""
    artifact, _, version = library.rpartition(":")
    # Debian builds some releases from sources that still say SNAPSHOT.
    return artifact, version.removesuffix("-SNAPSHOT")
