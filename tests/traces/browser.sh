# shellcheck shell=bash
# Pages in headless Chromium, for tests to source. They leave files in the current folder.

headless_chromium() {
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --disable-extensions
    '--host-resolver-rules=MAP * ~NOTFOUND' "--user-data-dir=$(mktemp -d -p "$PWD")")
  # Its sandbox refuses root.
  if ((EUID == 0)); then flags+=(--no-sandbox); fi
  timeout 120 chromium "${flags[@]}" "$@" 2>chromium.log
}

# in_browser PAGE.html <SCRIPT: runs the body of an async function in the loaded page, and prints
# what it returns as JSON. The script may call check(condition, message), all(selector) and
# `await saved(button)`, which gives the name and the parsed document that a click saves. Fails if
# it throws, if the page's own script does, or if the page tries to load anything.
in_browser() {
  {
    sed '/^<head>$/q' "$1"
    cat <<'END'
<script>
const troubles = [];
addEventListener("error", (event) => troubles.push(event.message));
addEventListener("securitypolicyviolation", (event) => troubles.push("loads " + event.blockedURI));
function check(condition, message) { if (!condition) troubles.push(message); }
function all(selector) { return [...document.querySelectorAll(selector)]; }
async function saved(button) {
  // Reading a real blob could outlast the page.
  let blob, name;
  Blob = function (parts, { type }) { blob = { text: parts.join(""), type }; };
  URL.createObjectURL = () => "#";
  HTMLAnchorElement.prototype.click = function () { name = this.download; };
  button.click();
  const svg = new DOMParser().parseFromString(blob.text, blob.type);
  check(!svg.querySelector("parsererror"), name + " is no XML");
  return { name, svg };
}
addEventListener("load", async () => {
  const value = await probe().catch((error) => troubles.push(error.stack));
  document.documentElement.textContent = btoa(unescape(encodeURIComponent(JSON.stringify({ value, troubles }))));
});
async function probe() {
END
    sed 's|</script|<\\/script|g'
    echo '}</script>'
    sed '1,/^<head>$/d' "$1"
  } >probed.html
  headless_chromium --window-size=1280,900 --virtual-time-budget=20000 --dump-dom "file://$PWD/probed.html" |
    sed 's/<[^>]*>//g' | base64 --decode --ignore-garbage |
    jq --null-input --compact-output \
      'input | if .troubles == [] then .value else error(.troubles | join("\n")) end'
}

# screenshot PAGE.html PICTURE.png [WIDTH,HEIGHT]
screenshot() {
  headless_chromium --hide-scrollbars "--window-size=${3:-1280,2400}" "--screenshot=$2" \
    "file://$(realpath "$1")" >/dev/null
}
