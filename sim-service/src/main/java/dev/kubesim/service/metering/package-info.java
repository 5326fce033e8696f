/** Holds each call on the REST port to its body's limit, and charges what it holds to the budget. */
package dev.kubesim.service.metering;
