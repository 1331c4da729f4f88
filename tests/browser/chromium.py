"""Finding a Chromium for the browser tests. Run as a script, it gets one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

MISSING = "No Chromium was found on PATH, and none could be installed."
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# The address bar's own pages take over a second of processor time for each new visitor. This list replaces
# Playwright's, so it also names those of Playwright's that bear on a test.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,"
    "SuppressFullscreenFromUnfocusedView,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
QUIET.append(f"--disable-features={UNUSED_FEATURES}")


def find(playwright):
    candidates = [
        shutil.which("chromium"),
        shutil.which("chromium-browser"),
        playwright.chromium.executable_path,
    ]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def required():
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def apt_install(*packages):
    """Where that needs no password."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages]
        subprocess.run(install, check=False, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def report(missing):
    if required():
        sys.exit(missing)
    print(f"{missing} The tests that need it will be SKIPPED.")


def main():
    with sync_playwright() as playwright:
        if not find(playwright):
            apt_install("chromium", "fonts-dejavu-core")
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not find(playwright):
            report(MISSING)


if __name__ == "__main__":
    main()
