# shellcheck shell=bash
# What the Action's scripts share. They read its inputs from KIRI_* variables.
set -euo pipefail
shopt -s inherit_errexit

# Prints an annotation of the run. The message stays one line of text.
annotate() {
  local message=${2//%/%25}
  message=${message//$'\r'/%0D}
  printf '::%s::%s\n' "$1" "${message//$'\n'/%0A}" >&2
}

fail() {
  annotate error "$1"
  exit "${2:-2}"
}

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }

event() { jq -r "$1" "$GITHUB_EVENT_PATH"; }

api() { gh api "repos/$GITHUB_REPOSITORY/$1" "${@:2}"; }

# Reads the input named $1, whose value is $2.
is_true() {
  case ${2,,} in
    true) return 0 ;;
    false | '') return 1 ;;
    *) fail "the input '$1' takes true or false" ;;
  esac
}

# Runs a command that prints contract text, which the runner must not take for its own commands.
as_text() {
  local token status=0
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$token"
  "$@" 2>&1 || status=$?
  printf '\n::%s::\n' "$token"
  return "$status"
}

catalog() { as_text kiri catalog "$@" "--project=$KIRI_PROJECT" "--target=$KIRI_TARGET"; }

# Tells the comments and artifacts of one project and target from those of another.
key() {
  local project
  project=$(git -C "$KIRI_PROJECT" rev-parse --show-prefix)
  printf '%s-%s' "${KIRI_TARGET//[^A-Za-z0-9_]/_}" "$(git hash-object --stdin <<<"$project $KIRI_TARGET" | cut -c1-8)"
}

require_project() {
  [[ -n $KIRI_TARGET ]] || fail "the input 'target' must name a target in kiri.yml"
  [[ -f $KIRI_PROJECT/kiri.yml ]] ||
    fail "there is no kiri.yml in '$KIRI_PROJECT'; check out the repository first, and set the input 'project'"
}
