name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian packages every server that the tests start, and ./dev installs them.
    container:
      image: debian:12
      # The tests kill servers, and somebody must reap what those leave.
      options: --init
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git openjdk-17-jdk-headless procps
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./dev test
