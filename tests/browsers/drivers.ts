// Firefox and WebKit as Debian ships them, behind the few actions that a visitor needs.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { Builder, By, Key } from 'selenium-webdriver';
import { vi } from 'vitest';
import { freePort } from '../support/free-port.ts';

const WINDOW = { width: 1440, height: 900 };
const onPath = (...names) => names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name)));

function find(what, setting, places, packages) {
  const found = (process.env[setting] ? [process.env[setting]] : places).find(existsSync);
  if (found) return found;
  throw new Error(
    `${what} was not found. On Debian, run "apt-get install ${packages}". Or give its path in ${setting}.`,
  );
}

export async function firefox() {
  const places = [...onPath('firefox-esr', 'firefox'), '/Applications/Firefox.app/Contents/MacOS/firefox'];
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: find('Firefox', 'FIREFOX_PATH', places, 'firefox-esr'),
    defaultViewport: WINDOW,
    // Puppeteer's fresh profile already has updates, telemetry and remote settings off.
    extraPrefsFirefox: {
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'network.dns.disablePrefetch': true,
      'network.trr.mode': 5,
      'dom.push.connection.enabled': false,
      'browser.region.network.url': '',
      'browser.region.update.enabled': false,
      'browser.newtabpage.activity-stream.feeds.topsites': false,
      'extensions.systemAddon.update.enabled': false,
    },
  });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (selector) => page.click(selector),
    type: (text) => page.keyboard.type(text),
    enter: () => page.keyboard.press('Enter'),
    screenshot: () => page.screenshot({ encoding: 'base64' }),
    close: () => browser.close(),
  };
}

export async function webkit() {
  const packages = 'webkit2gtk-driver xvfb xauth';
  const driver = find('WebKitWebDriver', 'WEBKIT_DRIVER_PATH', onPath('WebKitWebDriver'), packages);
  const libraries = readdirSync('/usr/lib').map((folder) => join('/usr/lib', folder));
  const places = libraries.flatMap((dir) => ['4.0', '4.1'].map((api) => join(dir, `webkit2gtk-${api}/MiniBrowser`)));
  const binary = find('WebKit’s MiniBrowser', 'MINIBROWSER_PATH', places, packages);
  const xvfb = find('xvfb-run', 'XVFB_RUN_PATH', onPath('xvfb-run'), packages);

  const port = await freePort();
  const command = ['-a', '-s', '-screen 0 1600x1100x24', driver, '--host=127.0.0.1', `--port=${port}`];
  const server = spawn(xvfb, command, { detached: true, stdio: 'ignore' });
  const stop = () => process.kill(-server.pid);
  try {
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), { timeout: 60_000 });
    const browser = await new Builder()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities({ browserName: 'MiniBrowser', 'webkitgtk:browserOptions': { binary, args: ['--automation'] } })
      .build();
    await browser.manage().window().setRect(WINDOW);
    const type = (keys) => browser.actions().sendKeys(keys).perform();
    return {
      open: (url) => browser.get(url),
      reload: () => browser.navigate().refresh(),
      evaluate: (script, ...args) => browser.executeScript(script, ...args),
      click: (selector) => browser.findElement(By.css(selector)).click(),
      type,
      enter: () => type(Key.ENTER),
      screenshot: () => browser.takeScreenshot(),
      close: () => browser.quit().finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
