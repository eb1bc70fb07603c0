// The OpenAPI page. Requests tried from it use the page's login.
const sheet = document.getElementById("api");

window.SwaggerUIBundle({
  domNode: sheet,
  url: sheet.dataset.schema,
  defaultModelsExpandDepth: -1,
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = sheet.dataset.csrf;
    return request;
  },
});
