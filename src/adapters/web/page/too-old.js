// Tells a browser that cannot run the page so, and leads back to the chat. It is ES5, which any of them can read.

(function () {
  /** @type {any} */
  var host = window;

  /** @param {string} eventType */
  function tellTelegram(eventType) {
    if (host.TelegramWebviewProxy) host.TelegramWebviewProxy.postEvent(eventType, "{}");
    else if (parent !== window) parent.postMessage(JSON.stringify({ eventType: eventType, eventData: {} }), "*");
  }

  function leave() {
    tellTelegram("web_app_close");
    if (history.length > 1 && parent === window) history.back();
    else window.close();
  }

  function giveUp() {
    var notice = /** @type {HTMLElement} */ (document.getElementById("too-old"));
    var buttons = notice.getElementsByTagName("button");
    for (var index = 0; index < buttons.length; index++) buttons[index].onclick = leave;
    notice.removeAttribute("hidden");
    tellTelegram("web_app_ready");
  }

  // The newest things that the page uses. They came with Safari 15.4, Chrome 92 and Firefox 98.
  var dialog = host.HTMLDialogElement;
  var needed = [dialog && dialog.prototype.showModal, Array.prototype.at, host.ResizeObserver, host.BigUint64Array];
  if (!needed.every(Boolean)) giveUp();
  addEventListener("error", function (event) {
    // The page takes the notice away once it has started.
    if (document.getElementById("too-old") && event.error instanceof SyntaxError) giveUp();
  });
})();
