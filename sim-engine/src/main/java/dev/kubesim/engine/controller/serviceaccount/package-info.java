/** Gives every namespace its default ServiceAccount and root certificate, and fills in token Secrets. */
package dev.kubesim.engine.controller.serviceaccount;
