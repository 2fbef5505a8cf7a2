// The first script of every page. It is in the JavaScript of 2009, so that any browser can read it.
(function () {
  // A module whose one function returns a vector.
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  var isRecent = "WebAssembly" in window && "toSorted" in [] && WebAssembly.validate(new Uint8Array(SIMD)) && CSS.supports("container-type", "size");
  document.documentElement.className += isRecent ? " scripted" : " old";
  if (window.parent === window) document.documentElement.className += " alone";

  // In a sandboxed frame, some Safaris let 'self' match nothing. There the policy names its host, and the template swallows the usual one.
  var policy = document.currentScript && document.currentScript.getAttribute("data-policy");
  if (policy && window.origin === "null" && location.protocol.indexOf("http") === 0) {
    document.write('<meta http-equiv="Content-Security-Policy" content="' + policy.replace(/'self'/g, "'self' " + location.origin) + '"><template>');
  }
})();
