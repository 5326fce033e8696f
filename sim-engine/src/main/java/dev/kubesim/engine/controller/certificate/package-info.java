/** Approves, issues and forgets CertificateSigningRequests. */
package dev.kubesim.engine.controller.certificate;
