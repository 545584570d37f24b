# Shared by the checks. It enters a temporary folder, which is removed when the script ends.
own_repository=${MAVEN_REPOSITORY:-$HOME/.m2/repository}
plugins=org.apache.maven.plugins

work=$(mktemp -d)
redis_pid=
clean_up() {
  if [ -n "$redis_pid" ]; then kill "$redis_pid" && wait "$redis_pid" || true; fi
  rm -rf "$work"
}
trap clean_up EXIT
cd "$work"

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# step TITLE COMMAND...: shows a command's output only if it fails.
step() {
  echo "$1"
  "${@:2}" >"$work/step.log" 2>&1 || { cat "$work/step.log" >&2 && fail "failed: $1"; }
}

# Switches to a repository that links to every group of the user's but Seawall's.
new_repository() {
  repository=$work/$1
  mkdir -p "$repository/io"
  local group
  for group in "$own_repository"/* "$own_repository"/io/*; do
    case ${group#"$own_repository"/} in
      io | io/seawall) ;;
      *) if [ -d "$group" ]; then ln -s "$group" "$repository/${group#"$own_repository"/}"; fi ;;
    esac
  done
}

maven() { mvn --batch-mode --no-transfer-progress "-Dmaven.repo.local=$repository" "$@"; }

# Redis exits if its port is taken, so its own log tells that the port is ours.
start_redis() {
  local port
  for _ in {1..10}; do
    port=$((20000 + RANDOM % 10000))
    : >redis.log
    redis-server --bind 127.0.0.1 --port "$port" --save '' --logfile redis.log &
    redis_pid=$!
    while kill -0 "$redis_pid" 2>/dev/null; do
      if grep -q 'Ready to accept' redis.log; then redis=redis://127.0.0.1:$port && return; fi
      sleep 0.1
    done
    redis_pid=
  done
  fail "redis-server does not start: $(tail -n 1 redis.log)"
}

# values PATTERN FILE: the text of each XML element whose name matches.
values() { sed -nE "s,.*<$1>([^<]*)<.*,\\1,p" "$2"; }

# build PROJECT TITLE [OPTION...]: compiles a copy of a user's project on Seawall $version, and sets
# $project and $classpath.
build() {
  project=$(mktemp -d "$work/${1##*/}.XXXXXX")
  cp -R "$1/." "$project"
  step "  $2" maven --file "$project" "-Dseawall.version=$version" "${@:3}" compile \
    "$plugins:maven-dependency-plugin:3.11.0:build-classpath" -Dmdep.outputFile=classpath
  classpath=$project/target/classes:$(cat "$project/classpath")
}
