//===- Server.cpp - clang-f16 lsp -----------------------------------------===//
//
// The server has one thread. It parses nothing itself: while Input waits for
// the editor, the pool collects what the children have found.
//
//===----------------------------------------------------------------------===//

#include "../Settings/Flags.h"
#include "../Subcommand.h"
#include "Answers.h"
#include "Document.h"
#include "Input.h"
#include "Watching.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Tooling/Commands.h"
#include "llvm/Support/Threading.h"
#include <unistd.h>

using namespace llvm;
using namespace llvm::lsp;

namespace f16 {
namespace {

using Reply = Callback<json::Value>;

/// How often the settings, databases and baselines are looked at for changes.
/// An editor may not watch them, and watches only those in its workspace.
constexpr std::chrono::milliseconds WatchInterval(1000);

/// A request that waits for the analysis of the text that it was asked about.
struct Question {
  unique_function<json::Value(const Answers &)> Answer;
  Reply Send;
};

struct Buffer {
  URIForFile Uri;
  std::string LanguageId;
  int64_t Version = 0;
  std::vector<Stamp> Stamps; ///< Of the project that Work was planned for.
  std::vector<Question> Questions;
  std::optional<Document> Work;
};

class Server final : Input::Host {
public:
  /// \p Call is the command line's settings.
  explicit Server(Settings Call)
      : Homes(std::move(Call), [this](Error E) { complain(std::move(E)); }),
        Pool(hardware_concurrency().compute_thread_count()),
        Transport(std::make_unique<Input>(static_cast<Input::Host &>(*this)),
                  outs()),
        Handler(Transport) {
    Handler.method("initialize", this, &Server::initialize);
    Handler.method("shutdown", this, &Server::shutdown);
    Handler.method("textDocument/hover", this, &Server::hover);
    Handler.method("textDocument/codeAction", this, &Server::codeAction);
    Handler.notification("initialized", this, &Server::initialized);
    Handler.notification("textDocument/didOpen", this, &Server::open);
    Handler.notification("textDocument/didChange", this, &Server::change);
    Handler.notification("textDocument/didClose", this, &Server::close);
    Handler.notification("textDocument/didSave", this, &Server::refresh);
    Handler.notification("workspace/didChangeWatchedFiles", this,
                         &Server::refresh);
  }

  int run() {
    // The end of the input is an error to the transport; the status tells it.
    consumeError(Transport.run(Handler));
    return Phase != ShutDown;
  }

private:
  Error admit(StringRef Method) override {
    if (Method == "exit")
      return Error::success();
    if (Phase == ShutDown)
      return make_error<LSPError>("the server is shut down",
                                  ErrorCode::InvalidRequest);
    if (Phase == Starting && Method != "initialize")
      return make_error<LSPError>("the server is not initialised",
                                  ErrorCode::ServerNotInitialized);
    if (Phase == Serving && Method == "initialize")
      return make_error<LSPError>("the server is initialised already",
                                  ErrorCode::InvalidRequest);
    return Error::success();
  }

  void reject(json::Value Id, Error Cause) override {
    Transport.reply(std::move(Id), std::move(Cause));
  }

  void complain(Error Failure) {
    Transport.notify(
        "window/showMessage",
        json::Object{{"type", static_cast<int>(MessageType::Warning)},
                     {"message", toString(std::move(Failure))}});
  }

  void initialize(const Capabilities &Editor, Reply Send) {
    Phase = Serving;
    CanWatch = Editor.WatchesFiles;
    json::Object Sync{{"openClose", true},
                      {"change", static_cast<int>(TextDocumentSyncKind::Full)},
                      {"save", true}};
    Send(json::Object{
        {"serverInfo",
         json::Object{{"name", "clang-f16"}, {"version", version()}}},
        {"capabilities", json::Object{{"textDocumentSync", std::move(Sync)},
                                      {"hoverProvider", true},
                                      {"codeActionProvider", true}}}});
  }

  void initialized(const NoParams &) {
    if (std::exchange(CanWatch, false))
      askToWatch(Handler);
  }

  void shutdown(const NoParams &, Reply Send) {
    for (Buffer &B : make_second_range(Buffers))
      dismissQuestions(B);
    Buffers.clear();
    Phase = ShutDown;
    Send(nullptr);
  }

  void open(const DidOpenTextDocumentParams &Params) {
    const TextDocumentItem &Item = Params.textDocument;
    Buffer &B = Buffers[Item.uri];
    dismissQuestions(B);
    B.Uri = Item.uri;
    B.LanguageId = Item.languageId;
    B.Version = Item.version;
    B.Stamps.clear();
    B.Work.emplace(Pool, Item.uri.file().str(), Item.text,
                   [this, &B] { publish(B); });
    updateCommands(B);
  }

  void change(const DidChangeTextDocumentParams &Params) {
    Buffer *B = find(Params.textDocument.uri);
    if (!B || Params.contentChanges.empty())
      return;
    if (Params.contentChanges.back().range)
      return Logger::error("ignored a partial change: send the whole text");
    dismissQuestions(*B);
    B->Version = Params.textDocument.version;
    updateCommands(*B);
    B->Work->setText(Params.contentChanges.back().text);
  }

  void close(const DidCloseTextDocumentParams &Params) {
    Buffer *B = find(Params.textDocument.uri);
    if (!B)
      return;
    dismissQuestions(*B);
    Transport.notify(
        "textDocument/publishDiagnostics",
        json::Object{{"uri", B->Uri}, {"diagnostics", json::Array()}});
    Buffers.erase(Params.textDocument.uri);
  }

  void refresh(const NoParams &) {
    for (Buffer &B : make_second_range(Buffers)) {
      updateCommands(B);
      B.Work->refresh();
    }
  }

  void hover(const TextDocumentPositionParams &Params, Reply Send) {
    ask(Params.textDocument.uri,
        {[At = Params.position](const Answers &A) { return A.hover(At); },
         std::move(Send)});
  }

  void codeAction(const CodeActionParams &Params, Reply Send) {
    const std::vector<std::string> &Kinds = Params.context.only;
    if (!Kinds.empty() && !is_contained(Kinds, "quickfix"))
      return Send(json::Array());
    ask(Params.textDocument.uri,
        {[In = Params.range](const Answers &A) { return A.codeActions(In); },
         std::move(Send)});
  }

  void ask(const URIForFile &Uri, Question Q) {
    Buffer *B = find(Uri);
    if (!B)
      Q.Send(nullptr);
    else if (const Analysis *Result = B->Work->result())
      Q.Send(Q.Answer(Answers(B->Uri, *Result)));
    else
      B->Questions.push_back(std::move(Q));
  }

  static void dismissQuestions(Buffer &B) {
    for (Question &Q : std::exchange(B.Questions, {}))
      Q.Send(make_error<LSPError>("the buffer has changed",
                                  ErrorCode::ContentModified));
  }

  void publish(Buffer &B) {
    Answers A(B.Uri, *B.Work->result());
    Transport.notify("textDocument/publishDiagnostics",
                     json::Object{{"uri", B.Uri},
                                  {"version", B.Version},
                                  {"diagnostics", A.diagnostics()}});
    for (Question &Q : std::exchange(B.Questions, {}))
      Q.Send(Q.Answer(A));
  }

  Buffer *find(const URIForFile &Uri) {
    auto Found = Buffers.find(Uri);
    return Found == Buffers.end() ? nullptr : &Found->second;
  }

  /// Plans \p B again if a file of its project has appeared, changed or gone.
  void updateCommands(Buffer &B) {
    Project Home = Homes.find(B.Uri.file());
    if (B.Stamps == Home.Stamps)
      return;
    B.Stamps = Home.Stamps;
    B.Work->setCommands(Home.Commands.entriesFor(B.Uri.file(), B.LanguageId),
                        Home);
  }

  void waitForInput() override {
    do {
      auto Now = std::chrono::steady_clock::now();
      if (Now - LastWatched < WatchInterval)
        continue;
      LastWatched = Now;
      for (Buffer &B : make_second_range(Buffers))
        updateCommands(B);
    } while (!Pool.wait(STDIN_FILENO, WatchInterval.count()));
  }

  Projects Homes;
  bool CanWatch = false;
  enum { Starting, Serving, ShutDown } Phase = Starting;
  ProcessPool Pool;
  JSONTransport Transport;
  MessageHandler Handler;
  std::map<URIForFile, Buffer> Buffers;
  std::chrono::steady_clock::time_point LastWatched;
};

} // namespace

int lspMain(ArrayRef<const char *> Args) {
  OwnOptions Category;
  SettingsFlags Shared(Category);
  cl::opt<bool> Stdio("stdio", cl::desc("Accepted for editors that pass it"),
                      cl::cat(Category));
  if (!parseArguments("lsp",
                      "A language server for half-precision mistakes, on "
                      "standard input and output.\n",
                      Args))
    return WrongCallStatus;
  Expected<Settings> Call = Shared.get();
  return Call ? Server(std::move(*Call)).run() : wrongCall(Call.takeError());
}

} // namespace f16
