/** What the service's tests share: one running service, and a client that checks every answer against the contract. */
package dev.kubesim.service.testing;
