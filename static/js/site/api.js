// The OpenAPI page. Requests tried from it use the page's login.
const sheet = document.getElementById("api");

window.SwaggerUIBundle({
  domNode: sheet,
  url: sheet.dataset.schema,
  defaultModelsExpandDepth: -1,
  // With this many routes it draws only those in view, so the browser's own search cannot find the rest.
  filter: true,
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = sheet.dataset.csrf;
    return request;
  },
});
