//===- Input.h - Well-formed messages from the editor -----------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_INPUT_H
#define CLANG_F16_TOOLING_LSP_INPUT_H

#include "llvm/Support/LSP/Transport.h"

namespace f16 {

constexpr size_t MaxMessageBytes = 32 << 20;

/// Reads messages from standard input. Unlike LLVM's reader, it lets the server
/// work while it waits, and keeps from the transport the malformed messages
/// that would end the session.
class Input final : public llvm::lsp::JSONTransportInput {
public:
  /// The server, as the input sees it.
  class Host {
  public:
    virtual ~Host() = default;
    /// Returns when standard input can be read.
    virtual void waitForInput() = 0;
    /// Why a request or notification may not be handled now, if so.
    virtual llvm::Error admit(llvm::StringRef Method) = 0;
    /// Answers a message that is dropped.
    virtual void reject(llvm::json::Value Id, llvm::Error Cause) = 0;
  };

  explicit Input(Host &Server) : Server(Server) {}

  bool hasError() const override { return false; }
  bool isEndOfInput() const override { return Ended; }
  llvm::LogicalResult readStandardMessage(std::string &Body) override;
  llvm::LogicalResult readDelimitedMessage(std::string &) override {
    return llvm::failure();
  }

private:
  /// Consumes input up to the next body, and returns its declared length.
  std::optional<uint64_t> readHeader();
  /// Appends to Buffer, or returns false at the end of the input.
  bool readMore();

  Host &Server;
  std::string Buffer;
  bool Ended = false;
};

} // namespace f16

#endif
