#!/usr/bin/env bash
# Rebuilds the documents of class/. The folder of a source says what it becomes.
set -euo pipefail
cd "$(dirname "$0")"
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT

for format in pdf docx odt rtf doc; do
    soffice "-env:UserInstallation=file://$profile/office" --headless \
        --convert-to "$format" --outdir class sources/"$format"/*.fodt
done

# The browser's own footer would print the path of the source, so the pages bring theirs.
for page in sources/chromium/*.html; do
    chromium --headless --no-sandbox --user-data-dir="$profile/browser" --no-pdf-header-footer \
        --disable-pdf-tagging --print-to-pdf="class/$(basename "$page" .html).pdf" "$page"
done
