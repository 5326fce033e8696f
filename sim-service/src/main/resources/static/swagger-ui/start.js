// Without a null validatorUrl, Swagger UI would send the contract's address to an outside validator.
SwaggerUIBundle({ url: "../openapi/kubesim.yaml", dom_id: "#contract", validatorUrl: null });
