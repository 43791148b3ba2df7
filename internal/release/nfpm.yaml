# The Debian package. The release command sets VERSION, ARCH and CONTENTS.
name: gametree
version: ${VERSION}
arch: ${ARCH}
section: education
priority: optional
maintainer: The gametree project
description: |
  exam questions on minimax and alpha-beta pruning
  Makes GATE-style worksheets and answer keys as PDFs, grades answers and
  names the mistake, and offers practice in the terminal and the browser.
suggests: [fonts-noto-core]
contents:
  - {expand: true, src: "${CONTENTS}/gametree", dst: /usr/bin/gametree}
  - {expand: true, src: "${CONTENTS}/man/*", dst: /usr/share/man/man1/}
  - {expand: true, src: "${CONTENTS}/completions/gametree.bash", dst: /usr/share/bash-completion/completions/gametree}
  - {expand: true, src: "${CONTENTS}/completions/_gametree", dst: /usr/share/zsh/vendor-completions/_gametree}
  - {expand: true, src: "${CONTENTS}/completions/gametree.fish", dst: /usr/share/fish/vendor_completions.d/gametree.fish}
  - {expand: true, src: "${CONTENTS}/docs/*", dst: /usr/share/doc/gametree/docs/}
  - {expand: true, src: "${CONTENTS}/*.md", dst: /usr/share/doc/gametree/}
  - {expand: true, src: "${CONTENTS}/NOTICES.txt", dst: /usr/share/doc/gametree/NOTICES.txt}
