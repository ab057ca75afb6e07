version: "2"
run:
  build-tags: [agents, manual, release, sdks]
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam]
  settings:
    errcheck:
      # Closing what was only read, and removing scratch files, have no failure worth handling.
      exclude-functions:
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (io.ReadWriteCloser).Close
        - (net.Conn).Close
        - (*os.File).Close
        - (*net.conn).Close
        - (*net.UnixListener).Close
        - (*github.com/mytty-go/mytty/ctl.Conn).Close
        - os.Remove
        - os.RemoveAll
  exclusions:
    rules:
      # System calls return bare errnos, and these comparisons are on the hot path.
      - linters: [errorlint]
        source: "[!=]= unix\\.E"
