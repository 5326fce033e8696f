/** The OpenAPI documents from which kubectl explains fields, works out patches and learns that the server validates. */
package dev.kubesim.engine.apiserver.openapi;
