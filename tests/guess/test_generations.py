"""Import guesses agree with each other and with the build file."""

import pytest

from lenient_core import analyze
from lenient_core.types import Options, infer

TEST = "@Test public void f() { assertEquals(1, 2); }"
S3 = "S3Object o = s3.getObject(new GetObjectRequest(a, b));"
S3_MODEL = "com.amazonaws.services.s3.model.GetObjectRequest com.amazonaws.services.s3.model.S3Object"


@pytest.mark.parametrize(
    ("dependency", "text", "imports"),
    [
        ("junit:junit:4.12", TEST, "org.junit.Test org.junit.Assert.assertEquals"),
        ("org.testng:testng:7.0", "@Test public void f() {}", "org.testng.annotations.Test"),
        (
            "org.junit.jupiter:junit-jupiter:5.9.0",
            TEST,
            "org.junit.jupiter.api.Test org.junit.jupiter.api.Assertions.assertEquals",
        ),
        ("org.springframework.boot:spring-boot:2.7.0", "@Entity class A {}", "javax.persistence.Entity"),
        ("commons-lang:commons-lang:2.6", "StringUtils.isBlank(s);", "org.apache.commons.lang.StringUtils"),
        ("com.lowagie:itext:2.1.7", "List<String> names;", "java.util.List"),
        ("com.amazonaws:aws-java-sdk-s3:1.12.1", S3, S3_MODEL),
        (
            "",
            f"var s3 = new AmazonS3Client(); AmazonS3 other; {S3}",
            f"com.amazonaws.services.s3.AmazonS3 com.amazonaws.services.s3.AmazonS3Client {S3_MODEL}",
        ),
        ("", "import org.junit.jupiter.api.Test; @Ignore @Test void f() {}", "org.junit.Ignore"),
        (
            "org.apache.httpcomponents:httpmime:4.5",
            "MultipartEntityBuilder.create();",
            "org.apache.http.entity.mime.MultipartEntityBuilder",
        ),
        ("ch.qos.logback:logback-classic:1.2.11", "Logger log; log.debug(s);", "org.slf4j.Logger"),
        ("", f"import com.amazonaws.services.s3.AmazonS3; {S3}", S3_MODEL),
        (
            "",
            "S3Client s3; S3Object o;",
            "software.amazon.awssdk.services.s3.S3Client software.amazon.awssdk.services.s3.model.S3Object",
        ),
    ],
)
def test_imports_agree(tmp_path, dependency, text, imports):
    (tmp_path / "build.gradle").write_text(f"dependencies {{ implementation '{dependency}' }}")
    found = infer(analyze(text, mode="snippet"), Options(file=tmp_path / "src" / "A.java"))
    assert [each.name for each in found.imports()] == imports.split()
