#!/usr/bin/env bash
# Gradescope runs this once, as it builds the autograder's image from the zip file.
set -euo pipefail
cd /autograder/source

apt-get update
apt-get install -y --no-install-recommends default-jdk-headless python3

mkdir -p /opt/lenient-java
tar --extract --gzip --file lenient-java-linux-x64.tar.gz --directory /opt/lenient-java
ln -s /opt/lenient-java/bin/lenient-java /usr/local/bin/lenient-java
