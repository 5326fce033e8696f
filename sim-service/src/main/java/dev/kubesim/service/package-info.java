/** The service: it hosts simulations for tenants, stores them, and serves them over HTTP. Packages are features. */
package dev.kubesim.service;
